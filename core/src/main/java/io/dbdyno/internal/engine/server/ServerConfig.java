package io.dbdyno.internal.engine.server;

import io.dbdyno.internal.engine.ServerOptions;
import java.util.List;
import java.util.Map;

/**
 * What a server is started with.
 *
 * @param connections how many it must take, unless the options say otherwise
 * @param pinning a command that holds it to some CPUs, such as {@code taskset -c 0}; may be empty
 * @param wrapper the user's command that runs the server's own, and may write output when it ends; may be empty
 * @param environment variables added to this process's
 */
public record ServerConfig(
        ServerBuild build,
        ServerOptions options,
        int connections,
        List<String> pinning,
        List<String> wrapper,
        Map<String, String> environment) {

    public ServerConfig(ServerBuild build, ServerOptions options, int connections) {
        this(build, options, connections, List.of(), List.of(), Map.of());
    }

    /** Its cache of pages. Where the options are silent, every engine is given a gibibyte. */
    public long poolBytes() {
        long asked = DataShare.pageCacheBytes(options);
        return asked > 0 ? asked : 1L << 30;
    }

    public ServerSetup setup() {
        return build.setup();
    }
}
