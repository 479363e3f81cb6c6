package io.dbdyno.internal.engine.server;

import io.dbdyno.internal.engine.ServerOptions;
import java.util.List;
import java.util.Map;

/** An engine's official image, or one built on it: how its entry point is made to run a managed server. */
public interface ServerImage extends ServerBuild {
    Image image();

    @Override
    default String description() {
        return setup().description() + " in a container of " + image().name();
    }

    @Override
    default Map<String, String> identity() {
        return Map.of("server.image", image().name(), "server.imageDigest", image().digest());
    }

    /** Inside the container. */
    int port();

    /** An account with every privilege. */
    String user();

    /** What is copied out after the load, and into each trial's container. */
    String dataFolder();

    /** Variables that make the entry point create a data directory. They do not hold the password itself. */
    List<String> initialising(String password, ServerOptions options);

    /** Our defaults, and then these options. */
    String optionFile(ServerOptions options, int connections);

    /** Text by path, written before every start. It does not hold the password itself. */
    Map<String, String> files(String optionFile, String password);

    /** What follows the image's own command. */
    default List<String> arguments() {
        return List.of();
    }

    /** The signal for a clean shutdown that waits for no client. */
    default String stopSignal() {
        return "TERM";
    }
}
