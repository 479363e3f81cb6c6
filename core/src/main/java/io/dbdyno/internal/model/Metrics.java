package io.dbdyno.internal.model;

import java.util.LinkedHashMap;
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

    /** Statements per second, as sysbench classes them. */
    public static final List<String> QUERY_RATES = List.of("qps", "readQps", "writeQps", "otherQps");

    /** What a variant needs in order to have a metric. */
    public enum Source {
        /** Nothing that is known beforehand. */
        TRIAL,
        /** Sight of the server's process, which only a trial shows. */
        PROCESS,
        WORKLOAD,
        RATE,
        PAUSES,
        /** A rate or pauses. */
        WAITS,
        PRICE,
        /** Only imported results have it. */
        LOG
    }

    private record Meaning(boolean higherIsBetter, Source source) {}

    private static final List<String> WORK =
            List.of("statementsPerTransaction", "rowsReadPerTransaction", "rowsWrittenPerTransaction");
    private static final Map<String, String> SHORT = Map.of(
            "servercpu",
            "serverCpuMicrosPerTransaction",
            "statements",
            WORK.get(0),
            "rowsread",
            WORK.get(1),
            "rowswritten",
            WORK.get(2));
    private static final Map<String, Meaning> ALL = new LinkedHashMap<>();
    private static final Meaning COST = new Meaning(false, Source.TRIAL);
    private static final Meaning OF_A_LOG = new Meaning(false, Source.LOG);

    static {
        declare(new Meaning(true, Source.TRIAL), List.of(THROUGHPUT, "tps"));
        declare(new Meaning(true, Source.WORKLOAD), List.of("nopm", "tpm"));
        declare(new Meaning(true, Source.WORKLOAD), QUERY_RATES);
        declare(new Meaning(true, Source.PRICE), List.of(PER_DOLLAR_HOUR));
        declare(new Meaning(true, Source.RATE), List.of(ASKED_TPS));
        declare(COST, List.of("p50", "p90", "p95", "p99", "p999"));
        declare(COST, WORK);
        declare(COST, List.of("clientCpuPercent"));
        declare(new Meaning(false, Source.PROCESS), List.of("serverCpuMicrosPerTransaction", "serverCpuPercent"));
        declare(new Meaning(false, Source.WORKLOAD), List.of(NANOS_PER_CALL));
        declare(
                new Meaning(false, Source.WAITS),
                List.of("databaseTimeP50", "databaseTimeP99", "startDelayP50", "startDelayP99"));
        declare(new Meaning(false, Source.PAUSES), List.of("connectionWaitP50", "connectionWaitP99"));
        declare(OF_A_LOG, List.of("minLatencyMillis", "meanLatencyMillis", "maxLatencyMillis"));
    }

    private Metrics() {}

    private static void declare(Meaning meaning, List<String> names) {
        names.forEach(name -> ALL.put(name, meaning));
    }

    public static boolean higherIsBetter(String metric) {
        return ALL.getOrDefault(metric, OF_A_LOG).higherIsBetter();
    }

    public static Source source(String metric) {
        return ALL.getOrDefault(metric, OF_A_LOG).source();
    }

    /** Work per transaction barely depends on the machine; every other metric is a timing. */
    public static boolean isWork(String metric) {
        return WORK.contains(metric);
    }

    /** The stored name of a metric, however it was spelled. */
    public static String parse(String text) {
        String typed = text.toLowerCase(Locale.ROOT).replaceAll("[-_.]", "");
        // An imported log has whichever percentile its run was asked for.
        return Stream.concat(ALL.keySet().stream(), Stream.of(typed).filter(name -> name.matches("p([1-9]\\d?|100)")))
                .filter(name -> name.equalsIgnoreCase(SHORT.getOrDefault(typed, typed)))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("server-cpu, statements, rows-read, rows-written, or one of "
                                + String.join(", ", ALL.keySet())));
    }
}
