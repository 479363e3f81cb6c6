package io.dbdyno.internal.target.managed;

import io.dbdyno.internal.engine.server.ServerConfig;
import java.io.IOException;

/** A stopped server's data directory, which its host keeps. */
@FunctionalInterface
public interface DataSnapshot {
    /** Ends the server, and replaces its data with a copy of this, which is on disk before the server starts. */
    void restore(ManagedServer server, ServerConfig config) throws IOException, InterruptedException;
}
