package io.dbdyno.internal.engine.server;

import java.util.List;
import java.util.Optional;

/**
 * An image that a container engine has.
 *
 * @param name as the user wrote it
 * @param id stays the same if the tag moves during an experiment
 * @param digest the registry's, or the id of an image that was never pushed
 * @param environment as {@code NAME=value}
 * @param command its entry point and arguments
 */
public record Image(String name, String id, String digest, List<String> environment, List<String> command) {

    public Optional<String> variable(String wanted) {
        return environment.stream()
                .filter(entry -> entry.startsWith(wanted + "="))
                .map(entry -> entry.substring(wanted.length() + 1))
                .findFirst();
    }
}
