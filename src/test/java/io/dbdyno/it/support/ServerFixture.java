package io.dbdyno.it.support;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.engine.server.ServerSetup;
import io.dbdyno.internal.target.embedded.EmbeddedServer;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** A running server of any engine, as a test reaches it. */
public abstract class ServerFixture implements AutoCloseable {
    private static final AtomicInteger DATABASES = new AtomicInteger();

    private final EmbeddedServer server;
    private final ServerConfig config;
    private final String home;

    /** The home is the database for work on the server as a whole; empty where none need be selected. */
    ServerFixture(EmbeddedServer server, ServerConfig config, String home) {
        this.server = server;
        this.config = config;
        this.home = home;
    }

    public int port() {
        return server.placement().port();
    }

    /** For {@code localSocket=} in a URL. */
    public Path socket() {
        return server.placement().socket();
    }

    public long pid() {
        return server.pid().orElseThrow();
    }

    /** With the option that turns TLS off at its end, and no account. */
    public String url(String database) {
        return endpoint(database).url();
    }

    /** An account with every privilege. */
    public String user() {
        return ServerSetup.USER;
    }

    public String password() {
        return requireNonNull(endpoint(home).password());
    }

    public Endpoint endpoint(String database) {
        return server.endpoint(database);
    }

    public Connection connect() throws SQLException {
        return connect(home);
    }

    public Connection connect(String database) throws SQLException {
        return DriverManager.getConnection(url(database), user(), password());
    }

    /** Runs the statements in turn, on one connection. */
    public void execute(String... sql) {
        executeIn(home, sql);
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

    /** Shuts down a server of the caller's own, and starts it again on its data and port once the action returns. */
    public void restart(Runnable whileDown) {
        unchecked(() -> {
            server.stop();
            whileDown.run();
            server.start(config);
            return true;
        });
    }

    /** Restarts it without the further arguments that it was started with. */
    public void restartPlain() {
        unchecked(() -> {
            server.stop();
            server.start(new ServerConfig(config.build(), config.options(), config.connections()));
            return true;
        });
    }

    /** Creates an empty database, and returns its name. */
    public String newDatabase() {
        String name = "db" + DATABASES.incrementAndGet();
        execute("CREATE DATABASE " + name);
        return name;
    }

    @Override
    public abstract void close();

    static <T> T unchecked(Callable<T> step) {
        try {
            return step.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
