package io.dbdyno.it.contract;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.postgresql.PostgresKind;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A folder and a process that do what the official PostgreSQL image does, with the folders of version 18. */
final class StandInPostgres extends StandInContainer {
    private static final String DATA = "/var/lib/postgresql/18/docker";
    private final JsonNode request;

    StandInPostgres(Path engine, JsonNode request) throws IOException {
        super(engine, request);
        this.request = request;
        Files.createDirectories(root.resolve("var/lib/postgresql"));
        // As root, the server runs as another account.
        Files.setPosixFilePermissions(engine, PosixFilePermissions.fromString("rwx--x--x"));
    }

    /** The tag is the version. */
    static List<String> environment(String image) {
        return List.of("PG_VERSION=" + image.replaceFirst(".*:", "") + ".1-1.pgdg120+1", "PGDATA=" + DATA);
    }

    @Override
    synchronized void start() throws IOException, InterruptedException {
        List<String> words =
                request.path("Entrypoint").valueStream().map(JsonNode::asText).toList();
        assertThat(words).containsSequence("docker-entrypoint.sh", "postgres", "-c");
        Path options = Path.of(root + words.get(words.size() - 1).replace("config_file=", ""));
        Path rooted = Files.writeString(
                root.resolve("rooted.conf"), Files.readString(options).replace(DATA, root + DATA));
        Path script =
                Files.writeString(root.resolve("entry.sh"), Resources.text(StandInPostgres.class, "postgres-entry.sh"));
        ProcessBuilder builder = new ProcessBuilder("sh", script.toString(), "-c", "config_file=" + rooted)
                .redirectErrorStream(true)
                .redirectOutput(
                        ProcessBuilder.Redirect.appendTo(root.resolve("log").toFile()));
        request.path("Env")
                .valueStream()
                .map(entry -> entry.asText().split("=", 2))
                .forEach(pair -> builder.environment().put(pair[0], pair[1]));
        Path server = new PostgresKind()
                .find(TestPostgres.settings(), TestServer.context())
                .executable();
        builder.environment()
                .putAll(Map.of(
                        "ROOT", root.toString(),
                        "PGDATA", root + DATA,
                        "BIN", String.valueOf(server.getParent()),
                        "PORT",
                                request.at("/HostConfig/PortBindings/5432~1tcp/0/HostPort")
                                        .asText()));
        process = builder.start();
    }

    @Override
    synchronized void signal(String name) {
        try {
            new ProcessBuilder(
                            "sh",
                            "-c",
                            "kill -s " + name + " " + requireNonNull(process).pid())
                    .start()
                    .onExit()
                    .join();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A real container's shared memory would go with it. */
    @Override
    synchronized void remove(boolean force) throws IOException, InterruptedException {
        Process running = process;
        if (force && running != null && running.isAlive()) {
            signal("QUIT");
            running.waitFor(10, TimeUnit.SECONDS);
        }
        super.remove(force);
    }
}
