package io.dbdyno.internal.workload;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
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
    public void fill(ServerDatabase database, int loaders, Context context) {}

    @Override
    public boolean isLoadable() {
        return false;
    }
}
