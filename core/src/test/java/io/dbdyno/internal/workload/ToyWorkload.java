package io.dbdyno.internal.workload;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.profile.Key;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.run.Context;
import java.sql.Connection;
import java.util.List;

/** Stands in for the default workload, which lives in another module, where only its keys matter. */
public final class ToyWorkload implements WorkloadKind, Work {
    public static final Key<Integer> WAREHOUSES =
            Key.integer("workload.warehouses", 1, 100_000, "size").orElse(4);

    @Override
    public String name() {
        return "tprocc";
    }

    @Override
    public String description() {
        return "a toy";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(WAREHOUSES, Key.text("workload.note", "any text"));
    }

    @Override
    public Work configure(Settings settings) {
        return this;
    }

    @Override
    public DataSet data() {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<String> transactions() {
        return List.of("new-order", "payment");
    }

    @Override
    public String primaryMetric() {
        return "nopm";
    }

    @Override
    public Driver<?, ?> driver(Database database, Connection connection, int users, long seed) {
        throw new UnsupportedOperationException();
    }

    @Override
    public List<Check> check(Database database, Context context) {
        throw new UnsupportedOperationException();
    }
}
