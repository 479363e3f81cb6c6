package io.dbdyno.internal.workload;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Check;
import java.sql.Connection;
import java.util.List;
import java.util.Optional;

/** A workload that needs no database. Where a target would start a server for it, none is started. */
public interface BareWork extends ConfiguredWorkload {
    /** The workload's name. */
    String name();

    /** The transactions for one trial. They use no connection. */
    WorkloadDriver<?, ?> driver();

    @Override
    default WorkloadDriver<?, ?> driver(ServerDatabase database, Connection connection, int users, long seed) {
        return driver();
    }

    @Override
    default DataSet data() {
        return new NoData(name());
    }

    @Override
    default List<Check> check(ServerDatabase database, Context context) {
        return List.of();
    }

    @Override
    default boolean usesConnections() {
        return false;
    }

    /** The variant's workload, if it is of this kind. */
    static Optional<BareWork> of(Settings settings) {
        return ConfiguredWorkload.of(settings) instanceof BareWork bare ? Optional.of(bare) : Optional.empty();
    }
}
