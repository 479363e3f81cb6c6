package io.dbdyno.internal.workload;

import io.dbdyno.internal.Services;
import java.util.List;

/** One workload, or several that share their code, found by {@code ServiceLoader}. */
public interface WorkloadFamily {
    List<WorkloadKind> kinds();

    static List<WorkloadKind> bundled() {
        return Services.all(WorkloadFamily.class).stream()
                .flatMap(family -> family.kinds().stream())
                .toList();
    }
}
