package io.dbdyno.internal.target.embedded;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.Throwables;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** Ends a loading server whose disk is full. Some wait for space for ever, and none can then write the cause to its log. */
final class DiskWatch implements AutoCloseable {
    private static final long POLL_NANOS = 100_000_000;
    private static final long FULL_BYTES = 256 * 1024;

    /** Servers extend their files by up to this much at once, and so fail with some space left. */
    private static final long SCARCE_BYTES = 64L << 20;

    private final Path folder;
    private final Thread thread;
    private volatile boolean closed;
    private volatile boolean full;

    DiskWatch(EmbeddedServer server, Path folder) {
        this.folder = folder;
        this.thread = Daemons.start("dbdyno-disk", () -> watch(server));
    }

    /** Throws if the disk explains the load's failure. */
    void blame(Exception failure) {
        if (!Thread.currentThread().isInterrupted() && (full || free() < SCARCE_BYTES)) {
            String said = full ? "" : " (" + Throwables.firstLine(failure) + ")";
            throw new DbdynoException(
                    "The disk of " + folder + " filled up during the load" + said
                            + ".\nFree some space, ask for less data, or set BENCH_CACHE_DIR to a folder on a larger disk.",
                    failure);
        }
    }

    private void watch(EmbeddedServer server) {
        while (!closed) {
            synchronized (this) {
                if (!closed && free() < FULL_BYTES) {
                    full = true;
                    server.kill();
                }
            }
            LockSupport.parkNanos(POLL_NANOS);
        }
    }

    private long free() {
        try {
            return Files.getFileStore(folder).getUsableSpace();
        } catch (IOException e) {
            return Long.MAX_VALUE;
        }
    }

    /** The server is left alone from here on. */
    @Override
    public synchronized void close() {
        closed = true;
        LockSupport.unpark(thread);
    }
}
