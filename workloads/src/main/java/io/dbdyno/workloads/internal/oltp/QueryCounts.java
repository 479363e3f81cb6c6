package io.dbdyno.workloads.internal.oltp;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.model.Metrics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One user's statements, classed as sysbench does. Its lock is shared only with the reader at a window's edges. */
final class QueryCounts {
    private static final String EVENTS = "oltp.events";
    private static final List<String> CLASSES =
            List.of(Metrics.READ_QPS.name(), Metrics.WRITE_QPS.name(), Metrics.OTHER_QPS.name());

    private long reads;
    private long writes;
    private long others;
    private long events;

    /** Adds the statements that succeeded in one attempt at an event. */
    synchronized void add(int read, int written, int other, boolean completed) {
        reads += read;
        writes += written;
        others += other;
        events += completed ? 1 : 0;
    }

    static Map<String, Double> sum(Stream<QueryCounts> all) {
        Map<String, Double> sums = new HashMap<>();
        all.forEach(counts -> counts.addTo(sums));
        return sums;
    }

    private synchronized void addTo(Map<String, Double> sums) {
        sums.merge(CLASSES.get(0), (double) reads, Double::sum);
        sums.merge(CLASSES.get(1), (double) writes, Double::sum);
        sums.merge(CLASSES.get(2), (double) others, Double::sum);
        sums.merge(EVENTS, (double) events, Double::sum);
    }

    /** Statements per event times {@code tps}, so that both rates cover exactly the same window. */
    static Map<String, Double> metrics(Map<String, Double> rates) {
        double events = rates.getOrDefault(EVENTS, 0.0);
        Map<String, Double> metrics = new HashMap<>();
        if (events > 0) {
            for (String name : CLASSES) {
                double rate = rates.getOrDefault(name, 0.0) / events * requireNonNull(rates.get(Metrics.TPS.name()));
                metrics.put(name, rate);
                metrics.merge(Metrics.QPS.name(), rate, Double::sum);
            }
        }
        return metrics;
    }
}
