package io.dbdyno.internal.code;

import io.dbdyno.Workload;
import java.sql.Connection;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A workload's lambdas, by name and in the order in which they were given. */
public record Code(
        String name, List<Workload.Setup> setups, Map<String, Step> steps, Map<String, Workload.Condition> conditions) {
    /** It has either a transaction or a call. */
    public record Step(int weight, Workload.@Nullable Transaction transaction, Workload.@Nullable Call call) {}

    public static Workload.Setup sql(List<String> statements) {
        return (database, random) -> {
            try (Connection connection = database.getConnection();
                    Statement statement = connection.createStatement()) {
                for (String sql : statements) {
                    statement.execute(sql);
                }
            }
        };
    }
}
