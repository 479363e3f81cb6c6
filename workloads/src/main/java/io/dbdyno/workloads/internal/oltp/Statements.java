package io.dbdyno.workloads.internal.oltp;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.Query;
import io.dbdyno.internal.workload.SqlScript;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One connection's statements. */
@SuppressWarnings("ArrayRecordComponent") // On the hot path, and never compared.
record Statements(
        @Nullable OltpQuery begin,
        Planned[] steps,
        @Nullable OltpQuery commit) {
    /**
     * A step, with its statement for each table.
     *
     * @param inserts the second statement of {@link Step#DELETE_INSERT}
     */
    record Planned(Step step, int times, OltpQuery[] queries, OltpQuery[] inserts) {}

    /** Reads the SQL once, for all the connections of a trial. */
    static final class Source {
        private final OltpWork work;
        private final boolean preparesBegin;
        private final SqlScript insertOfId = Sbtest.script(Step.INSERT.file());
        private final Map<Step, List<String>> sql = new EnumMap<>(Step.class);

        Source(OltpWork work, Engine engine) {
            this.work = work;
            this.preparesBegin = work.prepares() && !Sbtest.has(engine, "cannot prepare BEGIN");
            Settings settings = work.settings();
            Map<String, String> lists = Map.of(
                    "points", String.join(", ", Collections.nCopies(settings.get(OltpKeys.Points.RANDOM_POINTS), "?")),
                    "ranges",
                            String.join(
                                    " OR ",
                                    Collections.nCopies(
                                            settings.get(OltpKeys.Ranges.NUMBER_OF_RANGES), "k BETWEEN ? AND ?")));
            for (Step step : Step.values()) {
                SqlScript script = step == Step.INSERT && settings.get(OltpKeys.AUTO_INC)
                        ? Sbtest.script(engine, "append.sql")
                        : Sbtest.script((step == Step.DELETE_INSERT ? Step.DELETE : step).file());
                sql.put(
                        step,
                        IntStream.range(0, work.tablesUsed())
                                .mapToObj(
                                        table -> Sbtest.on(table, script, lists).single())
                                .toList());
            }
        }

        Statements prepare(Connection connection) throws SQLException {
            connection.setAutoCommit(true);
            Statement text = connection.createStatement();
            text.setEscapeProcessing(false);
            List<Planned> steps = new ArrayList<>();
            for (Map.Entry<Step, Integer> entry : work.steps().entrySet()) {
                Step step = entry.getKey();
                OltpQuery[] queries = new OltpQuery[work.tablesUsed()];
                OltpQuery[] inserts = new OltpQuery[step == Step.DELETE_INSERT ? queries.length : 0];
                for (int table = 0; table < queries.length; table++) {
                    queries[table] = query(
                            text, requireNonNull(sql.get(step)).get(table), work.prepares() && step != Step.INSERT);
                }
                for (int table = 0; table < inserts.length; table++) {
                    inserts[table] = query(text, Sbtest.on(table, insertOfId).single(), work.prepares());
                }
                steps.add(new Planned(step, entry.getValue(), queries, inserts));
            }
            boolean transactional = work.isTransactional();
            return new Statements(
                    transactional ? query(text, "BEGIN", preparesBegin) : null,
                    steps.toArray(Planned[]::new),
                    transactional ? query(text, "COMMIT", work.prepares()) : null);
        }

        private static OltpQuery query(Statement text, String sql, boolean prepared) throws SQLException {
            return prepared
                    ? new OltpQuery.Prepared(Query.prepare(text.getConnection(), sql))
                    : new OltpQuery.Text(text, sql);
        }
    }
}
