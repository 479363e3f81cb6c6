package io.dbdyno.internal.workload;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.run.Context;
import java.util.Optional;

/** The data of a workload that has none. */
record NoData(String workload) implements OpaqueData {
    @Override
    public Optional<Object> unmarked() {
        return Optional.of(this);
    }

    @Override
    public long seed() {
        return 0;
    }

    @Override
    public void fill(Database database, int loaders, Context context) {}

    @Override
    public boolean isLoadable() {
        return false;
    }
}
