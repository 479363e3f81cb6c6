package io.dbdyno.junit;

import io.dbdyno.DbdynoException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A class's turn to benchmark. JUnit's own isolation ends at its JVM, and a build may fork several. */
final class ExclusiveTurn implements AutoCloseable {
    /** A JVM may hold a file's lock only once, and a nested class takes a turn within its outer class's. */
    private static final ReentrantLock THIS_JVM = new ReentrantLock();

    private final @Nullable FileChannel file;

    private ExclusiveTurn(@Nullable FileChannel file) {
        this.file = file;
    }

    /** Waits for all others that report to this folder. */
    static ExclusiveTurn take(Path folder) {
        THIS_JVM.lock();
        try {
            return new ExclusiveTurn(THIS_JVM.getHoldCount() > 1 ? null : lock(folder));
        } catch (IOException e) {
            THIS_JVM.unlock();
            throw new DbdynoException(
                    "Cannot take a turn to benchmark in " + folder.toAbsolutePath() + " (" + e
                            + ").\nName a folder that can be written in the property " + Reporting.OUT + ".",
                    e);
        }
    }

    private static FileChannel lock(Path folder) throws IOException {
        Files.createDirectories(folder);
        FileChannel channel =
                FileChannel.open(folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            channel.lock();
            return channel;
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (file != null) {
                file.close();
            }
        } finally {
            THIS_JVM.unlock();
        }
    }
}
