package io.dbdyno.internal.model;

import java.util.Map;
import java.util.TreeMap;

/**
 * A probe's figures at one moment. A counter only grows, and is reported as its growth per second; a gauge is reported
 * as it is. What cannot be measured is absent.
 */
public record Reading(Map<String, Double> counters, Map<String, Double> gauges) {
    public static final Reading EMPTY = new Reading(Map.of(), Map.of());

    /** Rates and gauges for the span from an earlier reading to this one. A counter that fell is left out. */
    public Map<String, Double> since(Reading earlier, double seconds) {
        Map<String, Double> figures = new TreeMap<>(gauges);
        counters.forEach((name, value) -> {
            Double before = earlier.counters.get(name);
            if (before != null && value >= before && seconds > 0) {
                double rate = (value - before) / seconds;
                // The kernel counts CPU time in ticks, so a short span can get one more than it had room for.
                figures.put(name, name.endsWith("Percent") ? Math.min(100, rate) : rate);
            }
        });
        return figures;
    }
}
