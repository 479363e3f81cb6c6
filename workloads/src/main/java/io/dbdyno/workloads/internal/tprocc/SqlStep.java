package io.dbdyno.workloads.internal.tprocc;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One statement of a transaction that the client runs, prepared on the server. */
final class SqlStep {
    /** A row with every column decoded, as an application would. Columns count from 0. */
    record Row(List<@Nullable Object> values) {
        @Nullable
        Object value(int column) {
            return values.get(column);
        }

        int integer(int column) {
            return ((Number) requireNonNull(values.get(column))).intValue();
        }

        BigDecimal decimal(int column) {
            return (BigDecimal) requireNonNull(values.get(column));
        }

        String text(int column) {
            return (String) requireNonNull(values.get(column));
        }
    }

    private final PreparedStatement statement;
    private final int columns;

    SqlStep(Connection connection, String sql) throws SQLException {
        statement = connection.prepareStatement(sql);
        // The driver would put off preparing until the first use. Asking for the metadata makes it do so now.
        ResultSetMetaData result = statement.getMetaData();
        columns = result == null ? 0 : result.getColumnCount();
    }

    boolean returnsRows() {
        return columns > 0;
    }

    void change(@Nullable Object... inputs) throws SQLException {
        bind(inputs);
        statement.executeUpdate();
    }

    List<Row> rows(@Nullable Object... inputs) throws SQLException {
        bind(inputs);
        List<Row> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery()) {
            while (result.next()) {
                List<@Nullable Object> values = new ArrayList<>(columns);
                for (int i = 1; i <= columns; i++) {
                    values.add(result.getObject(i));
                }
                rows.add(new Row(values));
            }
        }
        return rows;
    }

    Optional<Row> find(@Nullable Object... inputs) throws SQLException {
        List<Row> rows = rows(inputs);
        return rows.isEmpty() ? Optional.empty() : Optional.of(rows.get(0));
    }

    /** For a row that the load made and no transaction removes. */
    Row row(@Nullable Object... inputs) throws SQLException {
        return find(inputs).orElseThrow(() -> missing(inputs));
    }

    static SQLException missing(@Nullable Object... key) {
        return new SQLException(
                "The data lacks a row that was loaded, with the key " + Arrays.toString(key) + ". Load it again.",
                "02000");
    }

    private void bind(@Nullable Object[] inputs) throws SQLException {
        for (int i = 0; i < inputs.length; i++) {
            if (inputs[i] instanceof Integer number) {
                statement.setInt(i + 1, number);
            } else if (inputs[i] instanceof String text) {
                statement.setString(i + 1, text);
            } else {
                statement.setObject(i + 1, inputs[i]);
            }
        }
    }
}
