package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.workload.SqlScript;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One statement, prepared on the server. It closes with its connection. */
final class Query {
    @FunctionalInterface
    interface Reader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private static final String NO_DATA = "02000";

    private final String sql;
    private final PreparedStatement statement;

    Query(Connection connection, String sql) throws SQLException {
        this.sql = sql;
        statement = connection.prepareStatement(sql);
        // The driver would put off preparing until the first use. Asking for the metadata makes it do so now.
        statement.getMetaData();
    }

    /** A transaction's statements, in the order of its file. */
    static Iterator<String> script(String name, Map<String, String> values) {
        return SqlScript.of(Query.class, name + ".sql")
                .with(values)
                .statements()
                .iterator();
    }

    static String repeated(String sql, int times, String separator) {
        return String.join(separator, Collections.nCopies(times, sql));
    }

    <T> List<T> all(Reader<T> reader, @Nullable Object... values) throws SQLException {
        bind(values);
        List<T> found = new ArrayList<>();
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                found.add(reader.read(rows));
            }
        }
        return found;
    }

    /** At least one row. */
    <T> List<T> some(Reader<T> reader, Object... values) throws SQLException {
        List<T> found = all(reader, values);
        if (found.isEmpty()) {
            throw missing("a row for " + Arrays.toString(values) + " in " + sql.replaceAll("\\s+", " "));
        }
        return found;
    }

    <T> T one(Reader<T> reader, Object... values) throws SQLException {
        return some(reader, values).get(0);
    }

    void update(Object... values) throws SQLException {
        bind(values);
        statement.executeUpdate();
    }

    /** Runs once for each of the rows, as one batch. */
    <T> void batch(Collection<T> rows, Function<T, Object[]> values) throws SQLException {
        if (rows.isEmpty()) {
            return;
        }
        // An attempt that failed may have left some behind.
        statement.clearBatch();
        for (T row : rows) {
            bind(values.apply(row));
            statement.addBatch();
        }
        statement.executeBatch();
    }

    static SQLException missing(String what) {
        return new SQLException("The data lacks " + what + ". Load it again.", NO_DATA);
    }

    /** A null stands for a whole number. The usual types are spared the driver's search for an encoder. */
    private void bind(@Nullable Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            if (value == null) {
                statement.setNull(i + 1, Types.INTEGER);
            } else if (value instanceof Integer number) {
                statement.setInt(i + 1, number);
            } else if (value instanceof String text) {
                statement.setString(i + 1, text);
            } else if (value instanceof BigDecimal amount) {
                statement.setBigDecimal(i + 1, amount);
            } else {
                statement.setObject(i + 1, value);
            }
        }
    }
}
