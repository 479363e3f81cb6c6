package io.dbdyno.internal.engine.server;

import io.dbdyno.internal.engine.ServerOptions;
import java.util.List;
import java.util.Map;

/**
 * What a server is started with.
 *
 * @param connections how many it must take, unless the options say otherwise
 * @param wrapper a command that runs the server's own, such as {@code taskset -c 0}; may be empty
 * @param environment variables added to this process's
 */
public record ServerConfig(
        Binaries binaries,
        ServerOptions options,
        int connections,
        List<String> wrapper,
        Map<String, String> environment) {
    public ServerConfig(Binaries binaries, ServerOptions options, int connections) {
        this(binaries, options, connections, List.of(), Map.of());
    }
}
