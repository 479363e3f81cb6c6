package io.dbdyno.workloads;

import io.dbdyno.Workload;

/**
 * sysbench's OLTP workloads. Their options are given with {@link Workload#set} under sysbench's names, as in {@code
 * Sysbench.tables(8, 100_000).oltpReadWrite().set("rand-type", "uniform")}.
 */
public final class Sysbench {
    private final int count;
    private final int rows;

    private Sysbench(int count, int rows) {
        this.count = count;
        this.rows = rows;
    }

    /**
     * Gives the size of the data. The workloads at one size share one load.
     *
     * @param count sysbench's {@code tables}
     * @param rows its {@code table-size}; a row takes about 250 bytes
     * @return the workloads at that size
     */
    public static Sysbench tables(int count, int rows) {
        return new Sysbench(count, rows);
    }

    /**
     * Point and range selects in a transaction.
     *
     * @return {@code oltp_read_only}
     */
    public Workload oltpReadOnly() {
        return workload("oltp_read_only");
    }

    /**
     * Selects, updates, a delete and an insert in a transaction.
     *
     * @return {@code oltp_read_write}
     */
    public Workload oltpReadWrite() {
        return workload("oltp_read_write");
    }

    /**
     * One select by primary key.
     *
     * @return {@code oltp_point_select}
     */
    public Workload oltpPointSelect() {
        return workload("oltp_point_select");
    }

    /**
     * Any of the workloads on these tables. {@code bulk_insert} has its own, and is given with {@link Workload#of}.
     *
     * @param name such as {@code oltp_update_index}
     * @return the workload
     */
    public Workload workload(String name) {
        return Workload.of(name).set("tables", count).set("table-size", rows);
    }
}
