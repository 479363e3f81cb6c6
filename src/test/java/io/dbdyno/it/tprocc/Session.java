package io.dbdyno.it.tprocc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A connection with the short forms that these tests need. Values come back as the server's text. */
record Session(Connection connection) implements AutoCloseable {
    void run(String... statements) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    List<List<String>> rows(String sql) throws SQLException {
        List<List<String>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<String> row = new ArrayList<>();
                for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                    row.add(Objects.requireNonNullElse(result.getString(column), "NULL"));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    List<String> row(String sql) throws SQLException {
        List<List<String>> rows = rows(sql);
        assertThat(rows).as(sql).hasSize(1);
        return rows.get(0);
    }

    String value(String sql) throws SQLException {
        return row(sql).get(0);
    }

    long number(String sql) throws SQLException {
        return Long.parseLong(value(sql));
    }

    /** Makes the draws inside the procedures repeatable. */
    void seedServer() throws SQLException {
        run("SET rand_seed1 = 123456789, rand_seed2 = 987654321");
    }

    /** How much the session's counters grow during the action, by name. */
    java.util.function.ToLongFunction<String> growth(Action action) throws Exception {
        Map<String, Long> before = status();
        action.run();
        Map<String, Long> after = status();
        return name -> requireNonNull(after.get(name), name) - requireNonNull(before.get(name), name);
    }

    private Map<String, Long> status() throws SQLException {
        Map<String, Long> status = new HashMap<>();
        for (List<String> row : rows("SHOW SESSION STATUS WHERE variable_name RLIKE '^(Handler_|Com_|Questions)'")) {
            status.put(row.get(0), Long.parseLong(row.get(1)));
        }
        return status;
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    @FunctionalInterface
    interface Action {
        void run() throws Exception;
    }
}
