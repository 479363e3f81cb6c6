package io.dbdyno.internal.target;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.model.Warning;
import io.dbdyno.internal.workload.DataSet;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;

/** The tables that a trial may use and for which the optimiser has no statistics. */
public record MissingStatistics(List<String> tables) {
    private static final int MOST_NAMED = 20;

    /** A locked table is the trial's to meet, so the look does not wait long for one. */
    private static final int PATIENCE_MILLIS = 10_000;

    /** Of a workload that does not know its tables, all in the database count. */
    public static MissingStatistics find(DataSet data, ServerDatabase database, Context context) {
        List<String> own =
                data.tables(database.engine()).stream().map(DataSet.Table::name).toList();
        try (Connection connection = database.connect()) {
            connection.setNetworkTimeout(Runnable::run, PATIENCE_MILLIS);
            return new MissingStatistics(database.engine().inspection().unanalysed(connection).stream()
                    .filter(table -> own.isEmpty() || own.contains(table.toLowerCase(Locale.ROOT)))
                    .toList());
        } catch (SQLException e) {
            context.notice("Whether the tables have statistics is not known: " + e.getMessage());
            return new MissingStatistics(List.of());
        }
    }

    public String names() {
        return Units.firstFew(tables, MOST_NAMED);
    }

    /** Names them at once, and gives the warning for the result. */
    List<Warning> announce(Variant variant, Context context) {
        if (tables.isEmpty()) {
            return List.of();
        }
        context.notice(variant.name() + " runs without statistics for " + names() + ".");
        return List.of(new Warning(
                "no-statistics",
                "The optimiser had no statistics for " + names()
                        + " when a trial began, so its plans may not be the usual ones. Run ANALYZE on each, and run again.",
                variant.name()));
    }
}
