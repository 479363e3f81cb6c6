package io.dbdyno.it.warning;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.internal.workload.WorkloadKind;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Transactions that commit once, burn the client's CPU, or stop it for a collection. */
public final class ClientWorkload implements WorkloadKind {
    /** What a transaction does. */
    public enum Act {
        COMMIT,
        BURN,
        COLLECT
    }

    private static final Key<Act> ACT = Key.choice("workload.act", Act.class, "what a transaction does");

    @Override
    public String name() {
        return "client";
    }

    @Override
    public String description() {
        return "for tests of the warnings";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(ACT);
    }

    @Override
    public ConfiguredWorkload configure(Settings settings) {
        return new Acts(settings.get(ACT));
    }

    private record Acts(Act act) implements ConfiguredWorkload, WorkloadDriver<Integer, Statement> {
        @Override
        public DataSet data() {
            throw new UnsupportedOperationException();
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
            return List.of("act");
        }

        @Override
        public Integer user(int index, SplittableRandom random) {
            return index;
        }

        @Override
        public Statement prepare(Connection connection) throws SQLException {
            return connection.createStatement();
        }

        @Override
        public void choose(Integer user, int type) {}

        @Override
        public int next(Integer user) {
            return 0;
        }

        @Override
        public void execute(Integer user, Statement statement) throws SQLException {
            switch (act) {
                case COMMIT -> statement.execute("DO SLEEP(0.02)");
                case COLLECT -> System.gc();
                case BURN -> {
                    long began = System.nanoTime();
                    while (System.nanoTime() - began < 50_000_000) {
                        Thread.onSpinWait();
                    }
                }
            }
            statement.execute("COMMIT");
        }

        @Override
        public Map<String, Double> figures(Map<String, Long> completed) {
            return Map.of(Figures.COMMITS_PER_TRANSACTION, 1.0);
        }
    }
}
