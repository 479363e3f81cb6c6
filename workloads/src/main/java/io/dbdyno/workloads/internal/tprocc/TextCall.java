package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.SqlScript;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statements of one call in the text protocol. Each is a round trip, and each {@code ?} in them takes an input. */
final class TextCall {
    private final Statement statement;
    /** For each statement, the text around its inputs. */
    private final String[][] pieces;

    private final StringBuilder text = new StringBuilder();
    /** The last call's, kept so that the compiler cannot drop their decoding. */
    private final List<@Nullable String> outputs = new ArrayList<>();

    TextCall(Statement statement, SqlScript script) {
        this.statement = statement;
        pieces = script.statements().stream().map(sql -> sql.split("\\?", -1)).toArray(String[][]::new);
    }

    /** The inputs go in as they are, so they must be numbers, times or generated names. */
    void run(Object... inputs) throws SQLException {
        int next = 0;
        for (String[] around : pieces) {
            if (statement.execute(around.length == 1 ? around[0] : filled(around, inputs, next))) {
                readOutputs();
            }
            next += around.length - 1;
        }
    }

    private String filled(String[] around, Object[] inputs, int first) {
        text.setLength(0);
        text.append(around[0]);
        for (int i = 1; i < around.length; i++) {
            text.append(inputs[first + i - 1]).append(around[i]);
        }
        return text.toString();
    }

    private void readOutputs() throws SQLException {
        outputs.clear();
        try (ResultSet row = statement.getResultSet()) {
            int columns = row.getMetaData().getColumnCount();
            row.next();
            for (int i = 1; i <= columns; i++) {
                outputs.add(row.getString(i));
            }
        }
    }
}
