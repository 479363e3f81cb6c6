package io.dbdyno.containers.internal;

import static java.util.Objects.requireNonNull;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.RestartGuard;
import io.dbdyno.internal.target.RunningDatabase;
import java.nio.file.Path;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A container that stays up between experiments. One experiment at a time borrows its server. */
final class ContainerResident implements RunningDatabase {
    /** Connections for an application's pools, beside those of an experiment. */
    static final int POOL_CONNECTIONS = 300;

    private final ReentrantLock turn = new ReentrantLock(true);
    private final ContainerServer server;
    private final ServerImage image;
    private final ServerOptions options;
    private RestartGuard guard;
    private boolean lent;
    private boolean closed;
    /** What it held when it was lent. */
    private @Nullable Archive held;

    private ContainerResident(ContainerServer server, ServerImage image, ServerOptions options) {
        this.server = server;
        this.image = image;
        this.options = options;
        this.guard = server.guard();
    }

    static ContainerResident start(Docker docker, Settings settings) throws InterruptedException {
        ServerImage image = ServerImage.of(docker.pull(settings.get(ContainerTargetKind.IMAGE)));
        ServerOptions options = ServerOptions.of(settings);
        ContainerServer server = new ContainerServer(docker);
        try {
            server.start(image, options, POOL_CONNECTIONS, null);
            server.createDatabase(options);
            return new ContainerResident(server, image, options);
        } catch (InterruptedException | RuntimeException e) {
            server.close();
            throw e;
        }
    }

    ContainerServer server() {
        return server;
    }

    ServerImage image() {
        return image;
    }

    /** Refuses options that only a new data directory could be given. */
    void requireMadeFor(ServerOptions asked) {
        image.schemas().requireMadeFor(options, asked);
    }

    /** Waits for any other experiment to end, stops the server, and gives its data until this thread calls {@link #takeBack}. */
    Archive lend(Path folder) throws InterruptedException {
        if (turn.isHeldByCurrentThread()) {
            throw new BadInputException(
                    "An experiment was started inside another on the same database.\nRun them one after the other.");
        }
        turn.lockInterruptibly();
        try {
            return setAside(folder);
        } catch (InterruptedException | RuntimeException e) {
            turn.unlock();
            throw e;
        }
    }

    private synchronized Archive setAside(Path folder) throws InterruptedException {
        if (closed) {
            throw new BadInputException("The database has been closed.\nClose it after its last experiment.");
        }
        guard.beforeLending();
        lent = true;
        try {
            held = server.store(options, folder);
            return held;
        } catch (InterruptedException | RuntimeException e) {
            // The container still has the only copy of the data.
            lent = false;
            uninterrupted(() -> server.resume(image.optionFile(options, POOL_CONNECTIONS)));
            guard = server.guard();
            throw e;
        }
    }

    /** Starts the server on what it held before, on an interrupted thread too. */
    synchronized void takeBack() {
        try (Archive data = requireNonNull(held)) {
            if (closed) {
                server.close();
            } else {
                uninterrupted(() -> server.start(image, options, POOL_CONNECTIONS, data));
                guard = server.guard();
            }
        } finally {
            held = null;
            lent = false;
            turn.unlock();
        }
    }

    @Override
    public String description() {
        return image.description();
    }

    @Override
    public Endpoint endpoint() {
        return server.endpoint();
    }

    @Override
    public boolean isManaged() {
        return true;
    }

    /** While it is lent, the experiment's end removes the container. */
    @Override
    public synchronized void close() {
        closed = true;
        if (!lent) {
            server.close();
        }
    }

    private static void uninterrupted(Step step) {
        boolean interrupted = Thread.interrupted();
        try {
            while (true) {
                try {
                    step.run();
                    return;
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private interface Step {
        void run() throws InterruptedException;
    }
}
