package io.dbdyno.internal.workload;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.run.Context;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The data of a workload that has none. */
record NoData(String workload) implements DataSet {
    @Override
    public Optional<Object> unmarked() {
        return Optional.of(this);
    }

    @Override
    public Map<String, String> size() {
        return Map.of();
    }

    @Override
    public Map<String, String> layout() {
        return Map.of();
    }

    @Override
    public long seed() {
        return 0;
    }

    @Override
    public long estimatedBytes() {
        return 0;
    }

    @Override
    public List<Table> tables(Engine engine) {
        return List.of();
    }

    @Override
    public List<String> routines(Engine engine) {
        return List.of();
    }

    @Override
    public void create(Database database, Connection connection, String comment) {}

    @Override
    public void fill(Database database, int loaders, Context context) {}

    @Override
    public List<String> problems(Database database, Connection connection) {
        return List.of();
    }
}
