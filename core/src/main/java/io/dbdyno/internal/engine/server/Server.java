package io.dbdyno.internal.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.key.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A managed server. Its folder, port and password stay the same while it is stopped, given other data and started with
 * other binaries or options, so its URL stays good. One thread drives it; any thread may close it.
 */
public final class Server implements AutoCloseable {
    /** The one account, which has every privilege. */
    public static final String USER = "dbdyno";

    public static final String LOOPBACK = "127.0.0.1";

    private static final Duration PATIENCE = Duration.ofMinutes(10);
    /** When the JVM exits, the owner has this long to end its trial as interrupted and close the server itself. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final ServerFolder folder;
    private final Placement placement;
    private final String password;
    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook = new Thread(this::closeAtExit, "dbdyno-server-exit");
    private volatile @Nullable Running running;
    private volatile long endedAt = System.nanoTime();

    /** The command is the server's own; a wrapper may have let go of it. */
    private record Running(
            Process process, Binaries binaries, List<String> command, Binaries.Signals signals, boolean wrapped) {
        void kill(ProcessHandle root) {
            ServerProcess.abort(root, binaries.executable().toString(), signals.abort());
            ServerProcess.killTree(root);
        }

        ProcessHandle server() {
            return ServerProcess.server(process, binaries.executable(), command);
        }
    }

    private Server(ServerFolder folder, Placement placement, String password) {
        this.folder = folder;
        this.placement = placement;
        this.password = password;
    }

    /**
     * A server with no data yet, in a new folder. What killed runs left in {@code parent} is removed first.
     *
     * @param address the IP address to listen on
     */
    public static Server create(Path parent, String address, Context context) throws IOException {
        for (Path other : ServerFolder.in(parent)) {
            if (ServerFolder.removeIfAbandoned(other)) {
                context.notice("Removed the server that a killed run left in " + other + ".");
            }
        }
        SecureRandom random = new SecureRandom();
        byte[] secret = new byte[20];
        random.nextBytes(secret);
        int port = freePort(address, random);
        ServerFolder folder = ServerFolder.create(parent);
        Server server = new Server(
                folder,
                new Placement(folder.path(), address, port, folder.socket()),
                context.passwords().hide(HexFormat.of().formatHex(secret)));
        try {
            Runtime.getRuntime().addShutdownHook(server.hook);
        } catch (IllegalStateException exiting) {
            folder.remove();
            throw new DbdynoException("The JVM is exiting, so no server is started.", exiting);
        }
        return server;
    }

    public Placement placement() {
        return placement;
    }

    /** Of the running server. */
    public Endpoint endpoint(String database) {
        return new Endpoint(current().binaries().url(placement, database), USER, password);
    }

    /** The same, by the transport that a variant's users take. */
    public Endpoint endpoint(String database, Settings variant) {
        return variant.find(ServerKeys.TRANSPORT).equals(Optional.of(ServerKeys.Transport.SOCKET))
                ? new Endpoint(current().binaries().socketUrl(placement, database), USER, password)
                : endpoint(database);
    }

    /** Of the running server itself, not its wrapper. */
    public long pid() {
        return current().server().pid();
    }

    /** Ends the server, and replaces its data with a new, empty data directory. */
    public void initialise(ServerConfig config) throws IOException, InterruptedException {
        discard();
        Folders.createPrivate(placement.data());
        Process process = launch(config.binaries().initialise(placement, config), List.of(), config);
        try {
            if (!process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS) || process.exitValue() != 0) {
                throw failure("could not create its data directory");
            }
        } finally {
            kill();
        }
    }

    /** Ends the server, and replaces its data with a real copy, flushed to disk, of this data directory. Gives its files' checksums. */
    public Map<String, Long> restore(Path data) throws IOException {
        discard();
        return Folders.copy(data, placement.data());
    }

    /** Starts the stopped server, and returns when it takes logins. */
    public void start(ServerConfig config) throws IOException, InterruptedException {
        if (running != null) {
            throw new IllegalStateException("the server is running");
        }
        Files.deleteIfExists(placement.socket());
        Binaries binaries = config.binaries();
        Process process = launch(binaries.start(placement, config, USER, password), config.wrapper(), config);
        try {
            long begin = System.nanoTime();
            while (!binaries.isReady(placement, USER, password)) {
                if (process.waitFor(20, TimeUnit.MILLISECONDS)) {
                    throw failure("did not start");
                }
                if (System.nanoTime() - begin > PATIENCE.toNanos()) {
                    throw failure("took no login within " + Units.format(PATIENCE));
                }
            }
        } catch (InterruptedException | RuntimeException e) {
            kill();
            throw e;
        }
    }

    /** Shuts the server down cleanly, however long it needs to write its data. */
    public void stop() throws InterruptedException {
        Running now = current();
        try {
            ServerProcess.signal(now.server(), now.signals().stop());
            if (now.process().waitFor() != 0) {
                throw failure("did not shut down cleanly");
            }
        } finally {
            kill();
        }
    }

    /**
     * Shuts the server down, and waits for its wrapper to write its output. After an interrupt the server is killed
     * instead, and the wrapper has a moment only.
     *
     * @return whether the wrapper ended by itself
     */
    public boolean finish() {
        Running now = running;
        if (now == null) {
            return true;
        }
        boolean interrupted = Thread.interrupted();
        try {
            if (interrupted) {
                ServerProcess.signal(now.server(), now.signals().abort());
            } else {
                ServerProcess.signal(now.server(), now.signals().stop());
            }
            return now.process()
                    .waitFor((interrupted ? GRACE.dividedBy(2) : PATIENCE).toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
            return false;
        } finally {
            kill();
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    public boolean isRunning() {
        Running now = running;
        return now != null && now.process().isAlive();
    }

    /** Since the server was last ended. */
    public Duration downtime() {
        return Duration.ofNanos(System.nanoTime() - endedAt);
    }

    /** Why the server ended by itself, if it did. */
    public Optional<String> death() {
        Running now = running;
        return now == null || now.process().isAlive() ? Optional.empty() : Optional.of(explain("ended by itself"));
    }

    /** Ends the server at once, for data that is not needed again. */
    public synchronized void kill() {
        Running now = running;
        if (now != null) {
            now.kill(now.process().toHandle());
            if (now.wrapped()) {
                ServerProcess.strays(now.command()).forEach(now::kill);
            }
            running = null;
            endedAt = System.nanoTime();
        }
    }

    /** Ends the server and removes its data. */
    public void discard() throws IOException {
        kill();
        Folders.delete(placement.data());
    }

    /** Ends the server and removes its folder, on an interrupted thread too. */
    @Override
    public synchronized void close() {
        if (closed.getCount() == 0) {
            return;
        }
        try {
            kill();
            folder.remove();
        } catch (IOException e) {
            throw Folders.unusable(placement.folder(), e);
        } finally {
            closed.countDown();
            removeHook();
        }
    }

    private void removeHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running, and finds the server closed.
        }
    }

    private void closeAtExit() {
        try {
            if (!closed.await(GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
                close();
            }
        } catch (InterruptedException e) {
            close();
        }
    }

    private synchronized Process launch(Binaries.Command command, List<String> wrapper, ServerConfig config)
            throws IOException {
        if (closed.getCount() == 0) {
            throw new DbdynoException("The server has been closed.");
        }
        Process process = ServerProcess.launch(command, wrapper, config.environment(), placement);
        running = new Running(process, config.binaries(), command.arguments(), command.signals(), !wrapper.isEmpty());
        folder.record(
                process.toHandle(),
                config.binaries().executable(),
                command.signals().abort());
        return process;
    }

    private Running current() {
        Running now = running;
        if (now == null) {
            throw new IllegalStateException("the server is not running");
        }
        return now;
    }

    private DbdynoException failure(String what) {
        return new DbdynoException(
                explain(what) + "\nCorrect the " + (current().wrapped() ? "target.wrapper, the " : "")
                        + "server.* option or the condition that it names, or choose other binaries with target.server-home.");
    }

    private String explain(String what) {
        Running now = current();
        List<String> causes = now.binaries().causes(log());
        String status =
                now.process().isAlive() ? "" : " (exit status " + now.process().exitValue() + ")";
        return now.binaries().description() + " " + what + status + ": "
                + (causes.isEmpty() ? "its log gives no cause" : String.join(" | ", causes));
    }

    private List<String> log() {
        try {
            return new String(Files.readAllBytes(placement.log()), UTF_8)
                    .lines()
                    .toList();
        } catch (IOException e) {
            return List.of();
        }
    }

    /** Below the range that outgoing connections draw from, so that none of them takes the port during a reset. */
    private static int freePort(String address, SecureRandom random) {
        IOException last = null;
        for (int attempt = 0; attempt < 100; attempt++) {
            try (ServerSocket socket =
                    new ServerSocket(20_000 + random.nextInt(12_000), 1, InetAddress.getByName(address))) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                last = taken;
            }
        }
        throw new DbdynoException(
                "No port can be opened on " + address + ".\nCheck that this machine has that address.", last);
    }
}
