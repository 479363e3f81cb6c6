package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.model.TimeShare;
import io.dbdyno.internal.model.TimeSpent;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads the Performance Schema's totals. It resets nothing and enables nothing. */
final class PerformanceSchema {
    private static final double PICOSECONDS = 1e12;
    private static final Set<Integer> DENIED = Set.of(1044, 1142, 1143, 1227);

    private PerformanceSchema() {}

    static TimeSpent read(Connection connection, boolean withBackground) throws SQLException {
        if (!Queries.value(connection, "SELECT @@performance_schema").equals("1")) {
            return TimeSpent.NONE;
        }
        List<String> missing = new ArrayList<>();
        Map<String, TimeShare> waits =
                totals(connection, "waits", withBackground ? "waits.sql" : "session-waits.sql", missing);
        Map<String, TimeShare> statements = totals(connection, "statements", "statements.sql", missing);
        return new TimeSpent(waits, statements, missing);
    }

    private static Map<String, TimeShare> totals(Connection connection, String what, String query, List<String> missing)
            throws SQLException {
        Map<String, TimeShare> totals = new HashMap<>();
        try {
            for (List<String> row : Queries.rows(connection, Resources.text(PerformanceSchema.class, query))) {
                totals.merge(
                        row.get(0),
                        new TimeShare(
                                row.get(0), Long.parseLong(row.get(1)), Double.parseDouble(row.get(2)) / PICOSECONDS),
                        (a, b) -> new TimeShare(a.name(), a.count() + b.count(), a.seconds() + b.seconds()));
            }
        } catch (SQLException e) {
            if (!DENIED.contains(e.getErrorCode())) {
                throw e;
            }
            missing.add("The top " + what + " are missing: the account lacks SELECT on performance_schema.*.");
        }
        return totals;
    }
}
