package io.dbdyno.it.faults;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/** A test server of any engine. */
record Dbms(String scheme, int port, String user, String password, Consumer<Runnable> restarter, Runnable closer)
        implements AutoCloseable {
    static final boolean FULL = Boolean.getBoolean("full.matrix");
    private static final AtomicInteger DATABASES = new AtomicInteger();

    /** MariaDB, and in the full matrix the others. */
    static List<String> engines() {
        return FULL ? List.of("mariadb", "mysql", "postgresql") : List.of("mariadb");
    }

    static Dbms shared(String engine) {
        return switch (engine) {
            case "mariadb" -> of(engine, TestServer.shared());
            case "mysql" -> of(engine, TestMysql.shared());
            default -> of(TestPostgres.shared());
        };
    }

    static Dbms own(String engine) {
        return switch (engine) {
            case "mariadb" -> of(engine, TestServer.start(TestServer.defaultVersion(), Map.of()));
            case "mysql" -> of(engine, TestMysql.start(Map.of()));
            default -> of(TestPostgres.start(Map.of()));
        };
    }

    static Dbms of(String engine, TestServer server) {
        return new Dbms(engine, server.port(), server.user(), server.password(), server::restart, server::close);
    }

    private static Dbms of(TestPostgres server) {
        return new Dbms("postgresql", server.port(), server.user(), server.password(), server::restart, server::close);
    }

    boolean isPostgres() {
        return scheme.equals("postgresql");
    }

    String url(int through, String database) {
        return "jdbc:" + scheme + "://127.0.0.1:" + through + "/" + database;
    }

    /** The name of a database that does not exist yet. */
    static String newName() {
        return "faults" + DATABASES.incrementAndGet();
    }

    /** Creates the database if it is missing. */
    Connection connect(String database) throws SQLException {
        String url = url(port, database);
        return Engine.of(url).open(new Endpoint(url, user, password), true).connect();
    }

    @Override
    public void close() {
        closer.run();
    }

    @Override
    public String toString() {
        return scheme;
    }
}
