package io.dbdyno.internal.profile;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The metrics that variants can be compared on, and which way is better. */
public final class Metrics {
    /** Stands for each workload's primary metric. */
    public static final String THROUGHPUT = "throughput";
    /** The primary metric divided by {@code target.price-per-hour}. */
    public static final String PER_DOLLAR_HOUR = "perDollarHour";

    /** The rate at which transactions arrived, per second, where it was fixed. */
    public static final String ASKED_TPS = "askedTps";

    /** The time of one system call. */
    public static final String NANOS_PER_CALL = "nanosPerCall";

    private static final List<String> RATES = List.of(THROUGHPUT, "nopm", "tpm", "tps", "qps", PER_DOLLAR_HOUR);
    private static final List<String> WORK =
            List.of("statementsPerTransaction", "rowsReadPerTransaction", "rowsWrittenPerTransaction");
    private static final List<String> COSTS = List.of(
            "p50",
            "p90",
            "p95",
            "p99",
            "p999",
            "serverCpuMicrosPerTransaction",
            "serverCpuPercent",
            "clientCpuPercent",
            NANOS_PER_CALL);
    private static final Map<String, String> SHORT = Map.of(
            "servercpu",
            "serverCpuMicrosPerTransaction",
            "statements",
            WORK.get(0),
            "rowsread",
            WORK.get(1),
            "rowswritten",
            WORK.get(2));

    private Metrics() {}

    public static boolean higherIsBetter(String metric) {
        return RATES.contains(metric);
    }

    /** Work per transaction barely depends on the machine; every other metric is a timing. */
    public static boolean isWork(String metric) {
        return WORK.contains(metric);
    }

    /** The stored name of a metric, however it was spelled. */
    public static String parse(String text) {
        String typed = text.toLowerCase(Locale.ROOT).replaceAll("[-_.]", "");
        return Stream.of(RATES, WORK, COSTS)
                .flatMap(List::stream)
                .filter(name -> name.equalsIgnoreCase(SHORT.getOrDefault(typed, typed)))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                "throughput, nopm, tpm, tps, qps, per-dollar-hour, p50, p90, p95, p99, p99.9, server-cpu, statements, rows-read or rows-written"));
    }
}
