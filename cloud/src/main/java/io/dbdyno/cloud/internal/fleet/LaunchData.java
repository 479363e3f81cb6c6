package io.dbdyno.cloud.internal.fleet;

import java.util.Map;

/**
 * What a fleet's machines are launched with.
 *
 * @param loginKey the public half, as a line of OpenSSH's
 * @param userData for cloud-init, not yet encoded. It holds each machine's private host key, so it is never shown.
 */
public record LaunchData(String loginKey, Map<Role, String> userData) {
    @Override
    public String toString() {
        return "LaunchData";
    }
}
