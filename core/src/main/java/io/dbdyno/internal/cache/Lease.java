package io.dbdyno.internal.cache;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A lock on a file, which the system releases however this process ends. Closing any channel on a file drops all of a
 * process's POSIX locks on it, so holders within this JVM share one channel.
 */
public final class Lease implements AutoCloseable {
    private static final Map<Path, Held> HELD = new HashMap<>();

    private final Path file;
    private boolean closed;

    private Lease(Path file) {
        this.file = file;
    }

    /** Empty if another holder, in this process or another, is in the way. Creates the file but not its folder. */
    public static Optional<Lease> attempt(Path lockFile, boolean shared) throws IOException {
        Path file = requireNonNull(lockFile.toAbsolutePath().getParent())
                .toRealPath()
                .resolve(lockFile.getFileName());
        synchronized (HELD) {
            Held held = HELD.get(file);
            if (held == null) {
                FileChannel channel = FileChannel.open(
                        file, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
                try {
                    if (channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
                        channel.close();
                        return Optional.empty();
                    }
                } catch (IOException e) {
                    channel.close();
                    throw e;
                }
                HELD.put(file, new Held(channel, shared, 1));
            } else if (shared && held.shared()) {
                HELD.put(file, new Held(held.channel(), true, held.holders() + 1));
            } else {
                return Optional.empty();
            }
            return Optional.of(new Lease(file));
        }
    }

    /** Waits for the lock, and calls {@code waiting} once if it is not free at first. */
    public static Lease await(Path lockFile, boolean shared, Runnable waiting)
            throws IOException, InterruptedException {
        Optional<Lease> lease = attempt(lockFile, shared);
        if (lease.isEmpty()) {
            waiting.run();
        }
        while (lease.isEmpty()) {
            Thread.sleep(100);
            lease = attempt(lockFile, shared);
        }
        return lease.get();
    }

    public static boolean isHeld(Path lockFile) throws IOException {
        if (!Files.exists(lockFile)) {
            return false;
        }
        Optional<Lease> lease = attempt(lockFile, false);
        lease.ifPresent(Lease::close);
        return lease.isEmpty();
    }

    @Override
    public void close() {
        synchronized (HELD) {
            if (closed) {
                return;
            }
            closed = true;
            Held held = requireNonNull(HELD.remove(file));
            if (held.holders() > 1) {
                HELD.put(file, new Held(held.channel(), held.shared(), held.holders() - 1));
                return;
            }
            try {
                held.channel().close();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    private record Held(FileChannel channel, boolean shared, int holders) {}
}
