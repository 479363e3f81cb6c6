package io.dbdyno;

import java.util.Map;

/**
 * A workload in a jar of yours, found by {@link java.util.ServiceLoader}. Profiles and {@code --workload} can then name
 * it.
 */
public interface WorkloadProvider {
    /** {@return the name by which it is chosen} */
    String name();

    /** {@return its options with their defaults, which become {@code workload.*} keys} */
    default Map<String, String> options() {
        return Map.of();
    }

    /**
     * Describes the workload. It is called often, so it must be quick and touch no database.
     *
     * @param workload to which it adds its set-up, transactions and checks
     * @param options the value of each of its options
     */
    void define(Workload.Builder workload, Map<String, String> options);
}
