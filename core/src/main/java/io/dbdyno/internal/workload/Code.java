package io.dbdyno.internal.workload;

import io.dbdyno.Workload;
import io.dbdyno.internal.engine.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** A workload's lambdas, by name and in the order in which they were given. */
public record Code(
        String name, List<Workload.Setup> setups, Map<String, Step> steps, Map<String, Workload.Condition> conditions) {
    /** It has either a transaction or a call. */
    public record Step(int weight, Workload.@Nullable Transaction transaction, Workload.@Nullable Call call) {}

    boolean usesConnections() {
        return steps.values().stream().anyMatch(step -> step.transaction() != null);
    }

    public static Workload.Setup sql(List<String> statements) {
        return new Statements(statements);
    }

    /** A value, so that workloads with the same statements are known to have the same set-up. */
    private record Statements(List<String> statements) implements Workload.Setup {
        @Override
        public void run(DataSource database, RandomGenerator random) throws SQLException {
            try (Connection connection = database.getConnection();
                    Statement statement = connection.createStatement()) {
                Engine engine = Engine.of(connection.getMetaData().getURL()).recognise(connection);
                SetUpSession session = new SetUpSession(engine, connection, statements.size());
                for (String sql : statements) {
                    statement.execute(sql);
                    session.ran();
                }
            }
        }
    }
}
