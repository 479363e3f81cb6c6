package io.dbdyno.it.library;

import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/** Short statements for tests. */
final class Sql {
    private Sql() {}

    static String value(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (!statement.execute(sql)) {
                return "";
            }
            try (ResultSet row = statement.getResultSet()) {
                return row.next()
                        ? String.valueOf(row.getString(row.getMetaData().getColumnCount()))
                        : "";
            }
        }
    }

    /** The last column of the first row, or nothing. */
    static String value(DataSource source, String sql) throws SQLException {
        try (Connection connection = source.getConnection()) {
            return value(connection, sql);
        }
    }

    static HikariDataSource pool(String url, String user, String password, int size) {
        HikariDataSource pool = new HikariDataSource();
        pool.setJdbcUrl(url);
        pool.setUsername(user);
        pool.setPassword(password);
        pool.setMaximumPoolSize(size);
        return pool;
    }
}
