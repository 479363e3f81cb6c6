package io.dbdyno.internal.target.embedded;

import io.dbdyno.internal.engine.server.Server;
import java.nio.file.Path;
import java.util.Optional;

/** An experiment's use of a server. */
interface ServerUse extends AutoCloseable {
    Server server();

    /** The data directory that every load starts from, unless that is a new one. */
    default Optional<Path> origin() {
        return Optional.empty();
    }

    /** Called before a start of the server that an application may meet. */
    default void beforeStart() throws InterruptedException {}

    /** Works on an interrupted thread too. */
    @Override
    void close();

    /** Of a server that was made for the experiment, and ends with it. */
    record Sole(Server server) implements ServerUse {
        @Override
        public void close() {
            server.close();
        }
    }
}
