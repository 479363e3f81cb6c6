package io.dbdyno.containers.internal;

import static java.util.Objects.requireNonNull;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.target.RestartGuard;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A server that is one container after another. Its port and password stay the same, so its URL stays good. */
final class ContainerServer implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final long POLL_MILLIS = 50;
    private static final int PORT_ATTEMPTS = 10;
    private static final Pattern PORT_TAKEN = Pattern.compile("(?i)already (allocated|in use)|ports are not available");

    private final Docker docker;
    private final SecureRandom random = new SecureRandom();
    private final String password = randomHex(20);
    private int port = randomPort();
    private boolean portIsKnown;
    private @Nullable Container container;

    /** Of the latest container. The endpoint outlasts it. */
    private volatile @Nullable ServerImage latest;

    private record Container(String name, ServerImage image) {}

    ContainerServer(Docker docker) {
        this.docker = docker;
    }

    Endpoint endpoint() {
        return endpoint(ServerImage.DATABASE);
    }

    String password() {
        return password;
    }

    /** Replaces the container with a new one, on this data or else on none, and returns when it takes logins. */
    void start(ServerImage image, ServerOptions options, int connections, @Nullable Archive data)
            throws InterruptedException {
        for (int attempt = 1; ; attempt++) {
            close();
            // Named before it exists, so that it is removed even if the engine's answer is lost.
            String name = "dbdyno-" + randomHex(8);
            container = new Container(name, image);
            latest = image;
            docker.create(
                    name,
                    image.image(),
                    image.command(),
                    data == null ? image.initialising(password, options) : List.of(),
                    port,
                    image.port());
            if (data != null) {
                docker.copyIn(name, image.dataFolder(), data);
            }
            try {
                launch(image.optionFile(options, connections));
                portIsKnown = true;
                return;
            } catch (DbdynoException e) {
                if (portIsKnown
                        || attempt == PORT_ATTEMPTS
                        || !PORT_TAKEN.matcher(String.valueOf(e.getMessage())).find()) {
                    throw e;
                }
                port = randomPort();
            }
        }
    }

    /** Shuts the server down cleanly, and starts it on the same data with other options. */
    void restart(String optionFile) throws InterruptedException {
        stop();
        launch(optionFile);
    }

    /** Brings the container back up with its data, from wherever an interrupted {@link #store} left it. */
    void resume(String optionFile) throws InterruptedException {
        if (docker.exitStatus(current().name()).isEmpty()) {
            try {
                docker.askToStop(current().name(), current().image().stopSignal());
            } catch (DbdynoException e) {
                if (docker.exitStatus(current().name()).isEmpty()) {
                    throw e;
                }
            }
        }
        awaitExit();
        launch(optionFile);
    }

    /** Shuts the server down and copies its data out, with no work pending in it. The container stays, stopped. */
    Archive store(ServerOptions options, Path folder) throws InterruptedException {
        ServerImage image = current().image();
        restart(image.optionFile(image.forStoring(options), 0));
        stop();
        Archive archive = Archive.in(folder);
        try {
            docker.copyOut(current().name(), image.dataFolder(), archive);
            return archive;
        } catch (InterruptedException | RuntimeException e) {
            archive.close();
            throw e;
        }
    }

    /** Unless it is there. */
    void createDatabase(ServerOptions options) {
        current().image().schemas().create(system(), ServerImage.DATABASE, options);
    }

    /** For a server that has just been started. */
    RestartGuard guard() {
        return RestartGuard.afterStart(system(), current().image().schemas());
    }

    private ServerDatabase system() {
        Endpoint system = endpoint(current().image().schemas().system());
        return Engine.of(system.url()).open(system, false);
    }

    String log() throws InterruptedException {
        return docker.log(current().name());
    }

    /** Why the server ended by itself, if it did. */
    Optional<String> death() throws InterruptedException {
        return docker.exitStatus(current().name()).isPresent()
                ? Optional.of(explain("ended by itself"))
                : Optional.empty();
    }

    /** Removes the container and its data, on an interrupted thread too. The server can be started again. */
    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            while (container != null) {
                try {
                    docker.remove(container.name());
                    container = null;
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

    /** The entry point's temporary server has no port, so the first login is to the real one. */
    private void launch(String optionFile) throws InterruptedException {
        Container now = current();
        for (Map.Entry<String, String> file :
                now.image().files(optionFile, password).entrySet()) {
            docker.write(now.name(), file.getKey(), file.getValue());
        }
        docker.start(now.name());
        long begin = System.nanoTime();
        while (!now.image().takes(endpoint(now.image().schemas().system()))) {
            if (docker.exitStatus(now.name()).isPresent()) {
                throw failure("did not start");
            }
            if (System.nanoTime() - begin > PATIENCE.toNanos()) {
                throw failure(
                        "took no login at " + docker.address() + ":" + port + " within " + Units.format(PATIENCE));
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private void stop() throws InterruptedException {
        docker.askToStop(current().name(), current().image().stopSignal());
        if (awaitExit() != 0) {
            throw failure("did not shut down cleanly");
        }
    }

    private long awaitExit() throws InterruptedException {
        String name = current().name();
        OptionalLong status = docker.exitStatus(name);
        while (status.isEmpty()) {
            Thread.sleep(POLL_MILLIS);
            status = docker.exitStatus(name);
        }
        return status.getAsLong();
    }

    private Endpoint endpoint(String database) {
        return requireNonNull(latest, "there has been no container")
                .endpoint(docker.address(), port, database, password);
    }

    private DbdynoException failure(String what) throws InterruptedException {
        return new DbdynoException(explain(what)
                + "\nCorrect the server.* option or the condition that it names, or choose another target.image.");
    }

    private String explain(String what) throws InterruptedException {
        OptionalLong status = docker.exitStatus(current().name());
        List<String> causes = current().image().causes(log().lines().toList());
        return current().image().description() + " " + what
                + (status.isPresent() ? " (exit status " + status.getAsLong() + ")" : "") + ": "
                + (causes.isEmpty() ? "its log gives no cause" : String.join(" | ", causes));
    }

    private Container current() {
        return requireNonNull(container, "there is no container");
    }

    /** Below the range that outgoing connections and the engine draw from, so that neither takes it during a reset. */
    private int randomPort() {
        return 20_000 + random.nextInt(12_000);
    }

    private String randomHex(int bytes) {
        byte[] drawn = new byte[bytes];
        random.nextBytes(drawn);
        return HexFormat.of().formatHex(drawn);
    }
}
