package io.dbdyno.it.support;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.server.Server;
import io.dbdyno.internal.server.ServerConfig;
import io.dbdyno.internal.server.ServerKeys;
import io.dbdyno.internal.server.ServerOptions;
import io.dbdyno.internal.server.postgresql.PostgresKind;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL for tests, on loopback, that does not wait for the disk. Where none is installed the test is skipped, or fails if {@code CI=true}. */
public final class TestPostgres implements AutoCloseable {
    private static final AtomicInteger DATABASES = new AtomicInteger();
    private static @Nullable TestPostgres shared;
    private static @Nullable Boolean installed;

    private final Server server;
    private final ServerConfig config;
    private boolean keptUp;

    private TestPostgres(Server server, ServerConfig config) {
        this.server = server;
        this.config = config;
    }

    /** The settings that choose it as a managed server; skips the test if it is absent. */
    public static synchronized Settings settings() {
        if (installed == null) {
            installed = unchecked(() -> PostgresKind.isInstalled(TestServer.context()));
        }
        if ("true".equals(System.getenv("CI"))) {
            assertThat(installed)
                    .as("PostgreSQL is installed, as CI=true requires")
                    .isTrue();
        }
        assumeTrue(installed, "no PostgreSQL server of version 15 or later is installed");
        return Settings.EMPTY.with(ServerKeys.ENGINE, "postgresql");
    }

    /** Started once and stopped when the JVM exits. Leave its global state as you found it. */
    public static synchronized TestPostgres shared() {
        if (shared == null) {
            shared = start(Map.of());
            shared.keptUp = true;
            Runtime.getRuntime().addShutdownHook(new Thread(shared.server::close));
        }
        return shared;
    }

    /** A server of the caller's own, with these options. */
    public static TestPostgres start(Map<String, String> options) {
        Settings settings = settings();
        ServerOptions all = ServerOptions.NONE
                .with("fsync", "off")
                .with("full_page_writes", "off")
                .with("shared_buffers", "256MB");
        for (Map.Entry<String, String> option : options.entrySet()) {
            all = all.with(option.getKey(), option.getValue());
        }
        Context context = TestServer.context();
        ServerConfig config = new ServerConfig(unchecked(() -> new PostgresKind().find(settings, context)), all, 300);
        return unchecked(() -> {
            Server server = Server.create(TestServer.cacheDir().resolveSibling("servers"), Server.LOOPBACK, context);
            try {
                server.initialise(config);
                server.start(config);
                return new TestPostgres(server, config);
            } catch (IOException | InterruptedException | RuntimeException e) {
                server.close();
                throw e;
            }
        });
    }

    public int port() {
        return server.placement().port();
    }

    /** For {@code localSocket=} in a URL. It asks for no password. */
    public Path socket() {
        return server.placement().socket();
    }

    public long pid() {
        return server.pid();
    }

    /** With {@code ?sslmode=disable} at its end, and no account. */
    public String url(String database) {
        return endpoint(database).url();
    }

    /** A superuser. */
    public String user() {
        return Server.USER;
    }

    public String password() {
        return requireNonNull(endpoint("postgres").password());
    }

    public Endpoint endpoint(String database) {
        return server.endpoint(database);
    }

    /** To the database {@code postgres}. */
    public Connection connect() throws SQLException {
        return connect("postgres");
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(url(database), user(), password());
    }

    /** Runs the statements in turn, on one connection to the database {@code postgres}. */
    public void execute(String... sql) {
        executeIn("postgres", sql);
    }

    public void executeIn(String database, String... sql) {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            for (String each : sql) {
                statement.execute(each);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Shuts down a server from {@link #start}, and starts it again on its data and port once the action returns. */
    public void restart(Runnable whileDown) {
        unchecked(() -> {
            server.stop();
            whileDown.run();
            server.start(config);
            return true;
        });
    }

    /** Creates an empty database, and returns its name. */
    public String newDatabase() {
        String name = "db" + DATABASES.incrementAndGet();
        execute("CREATE DATABASE " + name);
        return name;
    }

    /** Stops a server from {@link #start}. The shared one stays up. */
    @Override
    public void close() {
        if (!keptUp) {
            server.close();
        }
    }

    private static <T> T unchecked(Callable<T> step) {
        try {
            return step.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
