package io.dbdyno.internal.target.embedded;

import static java.util.Objects.requireNonNull;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.cache.CacheLayout;
import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.Schemas;
import io.dbdyno.internal.engine.server.Server;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.engine.server.ServerKind;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.PinningKeys;
import io.dbdyno.internal.target.RestartGuard;
import io.dbdyno.internal.target.RunningDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;

/**
 * An embedded server that stays up. While an experiment has it, its own data directory is set aside untouched, and the
 * trials run on copies.
 */
final class RunningEmbeddedServer implements RunningDatabase {
    /** Connections for an application's pools, beside those of an experiment. */
    static final int POOL_CONNECTIONS = 300;
    /** The file by which other runs know a server that idles between experiments. */
    static final String SIGN = "resident";

    /** HikariCP hands out a connection untested for 500 ms after its last use. */
    private static final Duration LEAST_DOWNTIME = Duration.ofMillis(600);

    private final Server server;
    private final ServerConfig idle;
    private final Settings choice;
    private final Endpoint endpoint;
    private final Set<String> whenNew;
    private final ReentrantLock turn = new ReentrantLock(true);
    private volatile boolean closed;
    private volatile RestartGuard guard;

    private RunningEmbeddedServer(Server server, ServerConfig idle, Settings choice) {
        this.server = server;
        this.idle = idle;
        this.choice = choice;
        this.endpoint = server.endpoint(LoadedData.DATABASE);
        this.whenNew = contents();
        this.guard = guard(server, idle);
    }

    static RunningEmbeddedServer start(Settings settings, Context context) throws IOException, InterruptedException {
        Settings choice = EmbeddedTarget.choiceOfBinaries(settings);
        Binaries binaries = ServerKind.of(choice).find(choice, context);
        Server server = null;
        try {
            server = Server.create(CacheLayout.of(context).work(), Server.LOOPBACK, context);
            Files.createFile(server.placement().folder().resolve(SIGN));
            ServerOptions options =
                    binaries.forIdling(binaries.fit(ServerOptions.of(settings)).options());
            ServerConfig idle =
                    new ServerConfig(binaries, options, POOL_CONNECTIONS, List.of(), PinningKeys.environment(settings));
            server.initialise(idle);
            server.start(idle);
            LoadedData.createDatabase(server, idle);
            return new RunningEmbeddedServer(server, idle, choice);
        } catch (IOException | InterruptedException | RuntimeException e) {
            try (binaries) {
                if (server != null) {
                    server.close();
                }
            }
            throw e;
        }
    }

    /** The one that the variant runs on. */
    static Optional<RunningEmbeddedServer> of(Settings settings) {
        return settings.find(ServerKeys.RUNNING).map(RunningEmbeddedServer.class::cast);
    }

    @Override
    public String description() {
        return "embedded " + idle.binaries().description();
    }

    @Override
    public Endpoint endpoint() {
        return endpoint;
    }

    @Override
    public boolean isManaged() {
        return true;
    }

    /** Refuses a variant that this server cannot run. */
    void validate(Settings settings) {
        if (closed) {
            throw new BadInputException("The database has been closed.\nClose it after its last experiment.");
        }
        if (!EmbeddedTarget.choiceOfBinaries(settings).equals(choice)) {
            throw new BadInputException(
                    "The database is running on " + idle.binaries().description()
                            + ", and cannot change its binaries.\nSet the version on the Target before start(), and start one database for each version.");
        }
        idle.binaries().schemas().requireMadeFor(idle.options(), ServerOptions.of(settings));
    }

    /** Waits for any other experiment to end. The same thread closes what this returns. */
    ServerUse lend(Context context) throws IOException, InterruptedException {
        if (turn.isHeldByCurrentThread()) {
            throw new BadInputException(
                    "An experiment was started inside another on the same database.\nRun them one after the other.");
        }
        if (!turn.tryLock()) {
            context.step("waiting for another experiment on " + description());
            turn.lockInterruptibly();
        }
        Loan loan = new Loan();
        try {
            validate(choice);
            context.passwords().hide(requireNonNull(endpoint.password()));
            context.step("setting the database's contents aside");
            whateverInterrupts(loan::setAside);
            return loan;
        } catch (IOException | RuntimeException e) {
            try (loan) {
                throw e;
            }
        }
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            try {
                server.close();
            } finally {
                idle.binaries().close();
            }
        }
    }

    private static RestartGuard guard(Server server, ServerConfig idle) {
        Schemas schemas = idle.binaries().schemas();
        return RestartGuard.afterStart(LoadedData.database(server, schemas.system()), schemas);
    }

    private Set<String> contents() {
        Schemas schemas = idle.binaries().schemas();
        return schemas.contents(LoadedData.database(server, schemas.system()));
    }

    /** On a thread of its own: an interrupt would kill the server while it has the only copy of the data. */
    private static void whateverInterrupts(Step step) throws IOException {
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            step.run();
            return true;
        });
        Thread thread = new Thread(task, "dbdyno-resident");
        thread.start();
        boolean interrupted = false;
        try {
            while (true) {
                try {
                    thread.join();
                    task.get();
                    return;
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private interface Step {
        void run() throws IOException, InterruptedException;
    }

    private final class Loan implements ServerUse {
        private final Path aside = server.placement().folder().resolve("aside");
        private boolean empty;

        private void setAside() throws IOException, InterruptedException {
            bringUp();
            empty = contents().equals(whenNew);
            guard.beforeLending();
            server.stop();
            Files.move(server.placement().data(), aside);
        }

        /** With its own data, from whatever state it is in. */
        private void bringUp() throws IOException, InterruptedException {
            if (Files.exists(aside)) {
                server.discard();
                Files.move(aside, server.placement().data());
            }
            if (!server.isRunning()) {
                server.kill();
                beforeStart();
                server.start(idle);
                guard = guard(server, idle);
            }
        }

        @Override
        public Server server() {
            return server;
        }

        @Override
        public Optional<Path> origin() {
            return empty ? Optional.empty() : Optional.of(aside);
        }

        @Override
        public void beforeStart() throws InterruptedException {
            TimeUnit.NANOSECONDS.sleep(LEAST_DOWNTIME.minus(server.downtime()).toNanos());
        }

        @Override
        public void close() {
            try {
                if (!closed) {
                    whateverInterrupts(() -> {
                        Folders.delete(server.placement().folder().resolve(LoadedData.UNCACHED));
                        bringUp();
                    });
                }
            } catch (IOException e) {
                throw Folders.unusable(server.placement().folder(), e);
            } finally {
                turn.unlock();
            }
        }
    }
}
