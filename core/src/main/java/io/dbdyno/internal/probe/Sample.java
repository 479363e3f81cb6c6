package io.dbdyno.internal.probe;

import java.util.Map;

/** A reading, and its moment by {@code System.nanoTime}. */
public record Sample(Reading reading, long nanos) {

    /** Rates and gauges since an earlier sample. */
    public Map<String, Double> since(Sample earlier) {
        return reading.since(earlier.reading, (nanos - earlier.nanos) / 1e9);
    }

    public static Sample of(Probe probe) {
        long before = System.nanoTime();
        Reading reading = probe.read();
        return new Sample(reading, before + (System.nanoTime() - before) / 2);
    }
}
