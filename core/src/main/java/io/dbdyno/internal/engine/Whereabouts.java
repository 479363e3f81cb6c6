package io.dbdyno.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.UUID;

/**
 * Where a connection leads.
 *
 * @param host the server's own name or address, and its port
 * @param marks what tells the server from others, and outlasts a restart
 * @param process equal for any two connections that are open on one server at once
 */
public record Whereabouts(String host, String version, String marks, String process, long sessionId) {
    /** Short, and free of the paths that may be among the marks. */
    public String serverId() {
        return UUID.nameUUIDFromBytes((host + version + marks).getBytes(UTF_8))
                .toString()
                .substring(0, 8);
    }
}
