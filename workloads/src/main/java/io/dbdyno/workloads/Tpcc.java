package io.dbdyno.workloads;

import io.dbdyno.Workload;

/** Order entry by the rules of the TPC-C specification. Its results are TPC-C-derived, and do not compare with published TPC-C results. */
public final class Tpcc {
    private Tpcc() {}

    /**
     * Gives the workload at a size.
     *
     * @param count each takes about 115 MB
     * @return the workload, whose other options are given with {@link Workload#set}
     */
    public static Workload warehouses(int count) {
        return Workload.of("tpcc").set("warehouses", count);
    }
}
