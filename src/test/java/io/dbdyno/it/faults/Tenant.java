package io.dbdyno.it.faults;

import io.dbdyno.internal.engine.DatabaseSource;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** An account with an awkward password, and its database with an awkward name. Closing it drops both. */
final class Tenant implements AutoCloseable {
    static final String PASSWORD = "a$b@c#d&e%f;g {h}";
    static final boolean FULL = Boolean.getBoolean("full.matrix");
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    final String engine;
    final String user = "odd" + NUMBERS.incrementAndGet();
    final String database = "my-db-" + user;
    private final int port;
    private final Connection admin;
    private final Deque<String> undo = new ArrayDeque<>();
    private final DatabaseSource.Opener inside;

    private Tenant(String engine, TestServer server) throws SQLException {
        this.engine = engine;
        port = server.port();
        admin = server.connect();
        inside = () -> server.connect(database);
        administer(
                "CREATE USER " + user + " IDENTIFIED BY '" + PASSWORD + "'",
                "GRANT ALL ON `" + database + "`.* TO " + user,
                "CREATE DATABASE `" + database + "`");
        undo.addAll(List.of("DROP DATABASE IF EXISTS `" + database + "`", "DROP USER " + user));
    }

    Tenant(TestPostgres server) throws SQLException {
        engine = "postgresql";
        port = server.port();
        admin = server.connect();
        inside = () -> server.connect(database);
        administer(
                "CREATE USER " + user + " PASSWORD '" + PASSWORD + "'",
                "CREATE DATABASE \"" + database + "\" OWNER " + user);
        undo.addAll(List.of("DROP DATABASE IF EXISTS \"" + database + "\" (FORCE)", "DROP USER " + user));
    }

    static Tenant on(TestServer server) throws SQLException {
        return new Tenant("mariadb", server);
    }

    /** On the engine's shared server. */
    static Tenant on(String engine) throws SQLException {
        return engine.equals("postgresql")
                ? new Tenant(TestPostgres.shared())
                : new Tenant(engine, engine.equals("mysql") ? TestMysql.shared() : TestServer.shared());
    }

    /** MariaDB, and in the full matrix all three. */
    static List<String> engines() {
        return FULL ? List.of("mariadb", "mysql", "postgresql") : List.of("mariadb");
    }

    boolean isPostgres() {
        return engine.equals("postgresql");
    }

    String url() {
        return "jdbc:" + engine + "://127.0.0.1:" + port + "/" + database;
    }

    /** Changes what new sessions start with, until this is closed. Each setting is written {@code name=value}. */
    void configure(String... settings) throws SQLException {
        for (String setting : settings) {
            String name = setting.substring(0, setting.indexOf('='));
            if (isPostgres()) {
                administer("ALTER ROLE " + user + " SET " + setting);
            } else {
                String saved = "@saved" + undo.size();
                administer("SET " + saved + " = @@GLOBAL." + name, "SET GLOBAL " + setting);
                undo.push("SET GLOBAL " + name + " = " + saved);
            }
        }
    }

    /** In a session that began before any setting was changed. */
    void administer(String... sql) throws SQLException {
        for (String each : sql) {
            Queries.execute(admin, each);
        }
    }

    /** As the administrator, in the database. */
    void execute(String... sql) throws SQLException {
        try (Connection connection = inside.open()) {
            for (String each : sql) {
                Queries.execute(connection, each);
            }
        }
    }

    String value(String sql) throws SQLException {
        try (Connection connection = inside.open()) {
            return Queries.value(connection, sql + " LIMIT 1");
        }
    }

    long tables() throws SQLException {
        return Long.parseLong(value("SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = "
                + (isPostgres() ? "'public'" : "DATABASE()")));
    }

    @Override
    public void close() throws SQLException {
        try (admin) {
            administer(undo.toArray(String[]::new));
        }
    }
}
