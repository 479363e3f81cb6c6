package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadKind;
import java.util.List;

/** The workload {@code tprocc}: derived from TPC-C, and doing the work of HammerDB 6.0's TPROC-C. */
public final class TproccKind implements WorkloadKind {
    @Override
    public String name() {
        return "tprocc";
    }

    @Override
    public String description() {
        return "order entry derived from TPC-C, doing the same work as HammerDB's TPROC-C";
    }

    @Override
    public List<Key<?>> keys() {
        return Key.declaredIn(TproccOptions.class);
    }

    @Override
    public ConfiguredWorkload configure(Settings settings) {
        return new TproccWork(TproccOptions.of(settings));
    }
}
