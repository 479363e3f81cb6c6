package io.dbdyno.internal.engine.mysql;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.mariadb.Queries;
import io.dbdyno.internal.engine.mariadb.ServerCounters;
import io.dbdyno.internal.probe.Figures;
import io.dbdyno.internal.probe.Reading;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** MySQL's counters. The history list's length takes a second round trip, and the PROCESS privilege. */
final class MysqlCounters implements Engine.Counters {
    private static final String CHECKPOINT = "checkpoint";
    private static final int DENIED = 1227;
    private static final String HISTORY = Resources.text(MysqlCounters.class, "history.sql");

    // The Handler counters would count the temporary table behind SHOW STATUS. The redo log's are there from 8.0.30.
    private static final ServerCounters STATUS = ServerCounters.MARIADB.with(Map.of(
            Figures.SERVER_ROWS_READ,
            List.of("Innodb_rows_read"),
            Figures.SERVER_ROWS_WRITTEN,
            List.of("Innodb_rows_inserted", "Innodb_rows_updated", "Innodb_rows_deleted"),
            Figures.SERVER_REDO_BYTES,
            List.of("Innodb_redo_log_current_lsn"),
            CHECKPOINT,
            List.of("Innodb_redo_log_checkpoint_lsn")));

    private final boolean lessOurOwn;
    private long statements;
    private boolean denied;

    /** With {@code lessOurOwn}, the statements of these readings are not counted. */
    MysqlCounters(boolean lessOurOwn) {
        this.lessOurOwn = lessOurOwn;
    }

    @Override
    public synchronized Reading read(Connection connection) throws SQLException {
        statements++;
        Reading status = STATUS.read(connection, Set.of(), lessOurOwn ? statements : 0);
        Map<String, Double> counters = new TreeMap<>(status.counters());
        Map<String, Double> gauges = new TreeMap<>(status.gauges());
        Double checkpoint = counters.remove(CHECKPOINT);
        Double end = counters.get(Figures.SERVER_REDO_BYTES);
        if (checkpoint != null && end != null) {
            gauges.put(Figures.SERVER_CHECKPOINT_AGE, Math.max(0, end - checkpoint));
        }
        for (List<String> row : history(connection)) {
            gauges.put(Figures.SERVER_HISTORY_LIST_LENGTH, Double.parseDouble(row.get(0)));
        }
        return new Reading(counters, gauges);
    }

    private List<List<String>> history(Connection connection) throws SQLException {
        if (denied) {
            return List.of();
        }
        statements++;
        try {
            return Queries.rows(connection, HISTORY);
        } catch (SQLException e) {
            denied = e.getErrorCode() == DENIED;
            if (!denied) {
                throw e;
            }
            return List.of();
        }
    }
}
