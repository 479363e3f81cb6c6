package io.dbdyno.it.trial;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Site;
import io.dbdyno.internal.trial.TrialRunner;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.Until;
import io.dbdyno.internal.trial.cpu.CpuList;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.internal.workload.WorkloadKind;
import io.dbdyno.it.jdbc.Notes;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** One transaction type per statement given, in turn: a workload whose right figures follow from arithmetic. */
public final class StatementWorkload implements WorkloadKind {
    public static final Key<String> SQL =
            Key.text("workload.sql", "the statements").list();

    @Override
    public String name() {
        return "statements";
    }

    @Override
    public String description() {
        return "for tests of the harness";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(SQL);
    }

    @Override
    public ConfiguredWorkload configure(Settings settings) {
        return new Statements(settings.list(SQL));
    }

    /** A whole trial, on a server that no target has prepared. */
    public static TrialRecord run(TrialSpec spec, Site site, Context context) throws InterruptedException {
        try (RunningTrial running = TrialRunner.start(spec, site, CpuList.UNPINNED, context)) {
            running.runFor(spec.rampup());
            running.measure(Until.elapsed(spec.duration()));
            return running.finish();
        }
    }

    private record Statements(List<String> sql) implements ConfiguredWorkload, WorkloadDriver<int[], Statement> {
        @Override
        public DataSet data() {
            return Notes.of(1);
        }

        @Override
        public WorkloadDriver<?, ?> driver(ServerDatabase database, Connection connection, int users, long seed) {
            return this;
        }

        @Override
        public List<Check> check(ServerDatabase database, Context context) {
            return List.of();
        }

        @Override
        public List<String> transactions() {
            return IntStream.range(0, sql.size()).mapToObj(type -> "t" + type).toList();
        }

        @Override
        public int[] user(int index, SplittableRandom random) {
            return new int[] {-1};
        }

        @Override
        public Statement prepare(Connection connection) throws SQLException {
            return connection.createStatement();
        }

        @Override
        public void choose(int[] user, int type) {
            user[0] = type;
        }

        @Override
        public int next(int[] user) {
            user[0] = (user[0] + 1) % sql.size();
            return user[0];
        }

        @Override
        public void execute(int[] user, Statement statement) throws SQLException {
            statement.execute(sql.get(user[0]));
        }
    }
}
