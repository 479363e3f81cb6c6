package io.dbdyno.internal.workload;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.DatabaseSource;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.model.Check;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A workload of lambdas. What its set-up creates is not known, so none of it is marked, dropped or kept in the cache.
 *
 * @param origin equal for workloads whose set-ups leave the same data
 */
record CodeWork(Code code, Object origin, long seed) implements ConfiguredWorkload, OpaqueData {
    @Override
    public DataSet data() {
        return this;
    }

    @Override
    public List<String> transactions() {
        return List.copyOf(code.steps().keySet());
    }

    @Override
    public WorkloadDriver<?, ?> driver(ServerDatabase database, Connection connection, int users, long trialSeed) {
        return new CodeDriver(code, this::test);
    }

    @Override
    public List<Check> check(ServerDatabase database, Context context) throws SQLException {
        try (Connection connection = database.connect()) {
            return test(connection);
        }
    }

    @Override
    public boolean usesConnections() {
        return code.usesConnections();
    }

    @Override
    public String workload() {
        return code.name();
    }

    @Override
    public boolean isLoadable() {
        return !code.setups().isEmpty();
    }

    @Override
    public Optional<Object> unmarked() {
        return Optional.of(code.setups().isEmpty() ? List.of() : List.of(origin, seed));
    }

    @Override
    public void fill(ServerDatabase database, int loaders, Context context) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(seed);
        for (int step = 0; step < code.setups().size(); step++) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            context.step("setting up " + code.name());
            try (SetUpConnections connections = SetUpConnections.to(database)) {
                code.setups().get(step).run(new DatabaseSource(connections), random.split());
            } catch (InterruptedException | BadInputException e) {
                throw e;
            } catch (Exception e) {
                throw new DbdynoException(
                        context.passwords()
                                        .redact("Step " + (step + 1) + " of the set-up of " + code.name() + " failed: "
                                                + e)
                                + "\nCorrect it. On a server that is not reset, it must also work on what an earlier run left.",
                        e);
            }
        }
    }

    private List<Check> test(Connection connection) {
        List<Check> checks = new ArrayList<>();
        code.conditions().forEach((name, condition) -> {
            try {
                boolean holds = condition.holds(connection);
                checks.add(new Check(name, holds, holds ? "it holds" : "it does not hold"));
            } catch (Exception | AssertionError e) {
                checks.add(new Check(name, false, e.toString().strip()));
            }
        });
        return checks;
    }
}
