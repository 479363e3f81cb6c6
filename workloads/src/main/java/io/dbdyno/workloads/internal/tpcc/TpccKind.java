package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadKind;
import io.dbdyno.workloads.internal.tprocc.TproccOptions;
import java.util.List;

/** The workload {@code tpcc}: derived from TPC-C, and following the specification where HammerDB departs from it. */
public final class TpccKind implements WorkloadKind {
    @Override
    public String name() {
        return "tpcc";
    }

    @Override
    public String description() {
        return "order entry derived from TPC-C, with the specification's data and transactions";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(
                TproccOptions.WAREHOUSES,
                TproccOptions.PARTITION,
                TproccOptions.HISTORY_KEY,
                TproccOptions.STORAGE_ENGINE,
                TproccOptions.WAREHOUSE_CHOICE);
    }

    @Override
    public ConfiguredWorkload configure(Settings settings) {
        return new TpccWork(TproccOptions.of(settings));
    }
}
