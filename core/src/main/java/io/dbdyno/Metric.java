package io.dbdyno;

/** What a trial gives one number for. */
public enum Metric {
    /** The workload's own measure: NOPM for TPROC-C, and otherwise TPS. */
    THROUGHPUT("throughput"),
    /** New orders per minute. It is TPC-C-derived. */
    NOPM("nopm"),
    /** The server's commits and rollbacks per minute. */
    TPM("tpm"),
    /** Completed transactions per second. */
    TPS("tps"),
    /** Queries per second. */
    QPS("qps"),
    /** Median latency, in milliseconds. */
    P50("p50"),
    /** The 90th percentile of latency, in milliseconds. */
    P90("p90"),
    /** The 95th percentile of latency, in milliseconds. */
    P95("p95"),
    /** The 99th percentile of latency, in milliseconds. */
    P99("p99"),
    /** The 99.9th percentile of latency, in milliseconds. */
    P999("p999"),
    /** Statements per transaction, as the server counts them. It barely depends on the machine. */
    STATEMENTS("statementsPerTransaction"),
    /** Rows read per transaction. It barely depends on the machine. */
    ROWS_READ("rowsReadPerTransaction"),
    /** Rows written per transaction. It barely depends on the machine. */
    ROWS_WRITTEN("rowsWrittenPerTransaction"),
    /** The server's CPU time per transaction, in microseconds, where its process can be seen. */
    SERVER_CPU("serverCpuMicrosPerTransaction");

    private final String key;

    Metric(String key) {
        this.key = key;
    }

    /** {@return its name in profiles and in {@code result.json}} */
    public String key() {
        return key;
    }
}
