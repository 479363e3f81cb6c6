package io.dbdyno.it.jdbc;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.it.support.TestServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** An account with rights on one database only, which need not exist. Closing it drops both. */
record Account(TestServer server, String user, String database) implements AutoCloseable {
    static final String PASSWORD = "a$b@c#d&e%f;g {h}";

    private static final AtomicInteger NUMBERS = new AtomicInteger();

    static Account create(TestServer server, String privileges) {
        int number = NUMBERS.incrementAndGet();
        Account account = new Account(server, "tenant" + number, "my-db" + number);
        server.execute(
                "CREATE USER " + account.user + " IDENTIFIED BY '" + PASSWORD + "'",
                "GRANT " + privileges + " ON `" + account.database + "`.* TO " + account.user);
        return account;
    }

    String url() {
        return "jdbc:mariadb://127.0.0.1:" + server.port() + "/" + database;
    }

    String socketUrl() {
        return "jdbc:mariadb://localhost/" + database + "?localSocket=" + server.socket();
    }

    ServerDatabase open() {
        return open(url());
    }

    ServerDatabase open(String url) {
        return Engine.of(url).open(new Endpoint(url, user, PASSWORD), true);
    }

    /** Runs statements in the database, as its administrator. */
    void execute(String... sql) {
        server.execute(Stream.concat(Stream.of("USE `" + database + "`"), Stream.of(sql))
                .toArray(String[]::new));
    }

    /** The first column of a query in the database, as its administrator sees it. */
    List<String> column(String sql) throws SQLException {
        try (Connection connection = server.connect(database);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    List<String> objects() throws SQLException {
        return column("SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE()"
                + " UNION ALL SELECT name FROM mysql.proc WHERE db = DATABASE()");
    }

    @Override
    public void close() {
        server.execute("DROP DATABASE IF EXISTS `" + database + "`", "DROP USER " + user);
    }
}
