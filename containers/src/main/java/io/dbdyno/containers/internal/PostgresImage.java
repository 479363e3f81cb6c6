package io.dbdyno.containers.internal;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.postgresql.PostgresDriver;
import io.dbdyno.internal.engine.postgresql.PostgresEngine;
import io.dbdyno.internal.engine.postgresql.PostgresOptions;
import io.dbdyno.internal.engine.postgresql.PostgresSchemas;
import io.dbdyno.internal.engine.postgresql.PostgresSetup;
import io.dbdyno.internal.engine.server.Schemas;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The official PostgreSQL image. */
record PostgresImage(Image image, String version) implements ServerImage {
    private static final String OPTION_FILE = "/etc/dbdyno.conf";
    private static final String USER = "postgres";

    /** Such as {@code 17.5-1.pgdg120+1} or {@code 19beta1}. */
    private static final Pattern VERSION = Pattern.compile("PG_VERSION=(\\d{1,3}(?:\\.\\d+)?).*");

    /** The image's volume holds the data directory: it is the first up to version 17, and the second from 18. */
    private static final List<String> VOLUMES = List.of("/var/lib/postgresql/data", "/var/lib/postgresql");

    static Optional<ServerImage> of(Image image) {
        return image.version(VERSION).map(version -> {
            if (Integer.parseInt(version.replaceFirst("\\..*", "")) < PostgresEngine.OLDEST) {
                throw new BadInputException("The image " + image.name() + " holds PostgreSQL " + version
                        + ".\nUse postgres:" + PostgresEngine.OLDEST + " or later.");
            }
            PostgresDriver.require();
            return new PostgresImage(image, version);
        });
    }

    @Override
    public String description() {
        return "PostgreSQL " + version + " in a container of " + image.name();
    }

    @Override
    public int port() {
        return 5432;
    }

    /** A folder that is there before the first start, so that data can be copied into it. */
    @Override
    public String dataFolder() {
        return VOLUMES.stream()
                .filter(volume -> (dataDirectory() + "/").startsWith(volume + "/"))
                .findFirst()
                .orElse(dataDirectory());
    }

    /** The server stores a password that is already a verifier as it is. */
    @Override
    public List<String> initialising(String password, ServerOptions options) {
        return List.of(
                "POSTGRES_USER=" + USER,
                "POSTGRES_PASSWORD=" + PostgresSetup.verifier(password),
                "POSTGRES_HOST_AUTH_METHOD=scram-sha-256",
                "POSTGRES_INITDB_ARGS=--auth-host=scram-sha-256 "
                        + String.join(" ", PostgresSetup.initdbArguments(options, version)));
    }

    @Override
    public Map<String, String> files(String optionFile, String password) {
        return Map.of(OPTION_FILE, optionFile);
    }

    @Override
    public List<String> command() {
        return Stream.concat(ServerImage.super.command().stream(), Stream.of("-c", "config_file=" + OPTION_FILE))
                .toList();
    }

    @Override
    public String stopSignal() {
        return "INT";
    }

    @Override
    public Endpoint endpoint(String address, int port, String database, String password) {
        return new Endpoint(PostgresSetup.url(address, port, database), USER, password);
    }

    @Override
    public boolean takes(Endpoint login) {
        return PostgresSetup.takes(description(), login);
    }

    @Override
    public Schemas schemas() {
        return new PostgresSchemas();
    }

    @Override
    public List<String> causes(List<String> log) {
        return PostgresSetup.causes(log);
    }

    /** The image's own file comes first. A container's /dev/shm, of 64 MB, is too small for parallel work. */
    @Override
    public String optionFile(ServerOptions options, int connections) {
        return PostgresOptions.lines(ServerOptions.NONE
                        .with("include_if_exists", dataDirectory() + "/postgresql.conf")
                        .with("listen_addresses", "*")
                        .with("dynamic_shared_memory_type", "sysv"))
                + PostgresSetup.optionFile(options, connections);
    }

    @Override
    public FittedOptions fit(ServerOptions options) {
        return PostgresOptions.fit(options);
    }

    @Override
    public ServerOptions shaping(ServerOptions options) {
        return PostgresSetup.shaping(options);
    }

    @Override
    public ServerOptions forLoading(ServerOptions options) {
        return PostgresSetup.forLoading(options);
    }

    @Override
    public ServerOptions forStoring(ServerOptions options) {
        return PostgresSetup.forStoring(options);
    }

    private String dataDirectory() {
        return image.environment().stream()
                .filter(variable -> variable.startsWith("PGDATA="))
                .map(variable -> variable.substring("PGDATA=".length()))
                .findFirst()
                .orElse(VOLUMES.get(0));
    }
}
