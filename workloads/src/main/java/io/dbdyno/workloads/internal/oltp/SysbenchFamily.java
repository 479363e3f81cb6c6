package io.dbdyno.workloads.internal.oltp;

import io.dbdyno.internal.workload.WorkloadFamily;
import io.dbdyno.internal.workload.WorkloadKind;
import java.util.List;
import java.util.stream.Stream;

/** sysbench's workloads. */
public final class SysbenchFamily implements WorkloadFamily {
    @Override
    public List<WorkloadKind> kinds() {
        return Stream.<WorkloadKind>concat(
                        Stream.of(Script.values()).map(OltpKind::new), Stream.of(new BulkInsertKind()))
                .toList();
    }
}
