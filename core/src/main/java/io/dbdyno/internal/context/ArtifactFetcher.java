package io.dbdyno.internal.context;

import java.nio.file.Path;

/** Downloads a Maven artifact. Found by {@code ServiceLoader}; only the command line has one. */
public interface ArtifactFetcher {
    /**
     * Returns the local file, whose checksum was verified when it was downloaded.
     *
     * @param coordinates {@code group:artifact:version}
     */
    Path fetch(String coordinates, Context context) throws InterruptedException;
}
