package io.dbdyno.internal.trial.probe;

import io.dbdyno.internal.model.Reading;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/** A reading, and its moment in nanoseconds. */
public record Sample(Reading reading, long nanos) {

    /** Rates and gauges since an earlier sample. */
    public Map<String, Double> since(Sample earlier) {
        return reading.since(earlier.reading, (nanos - earlier.nanos) / 1e9);
    }

    public static Sample of(Probe probe, LongSupplier clock) {
        long before = clock.getAsLong();
        Reading reading = probe.read();
        return new Sample(reading, before + (clock.getAsLong() - before) / 2);
    }

    /** The reading at a moment between this sample and a later one, if the counters grew evenly. */
    public Reading towards(Sample later, long moment) {
        double share = later.nanos == nanos ? 0 : (double) (moment - nanos) / (later.nanos - nanos);
        Map<String, Double> counters = new HashMap<>();
        reading.counters().forEach((name, value) -> {
            Double next = later.reading.counters().get(name);
            if (next != null) {
                counters.put(name, value + share * (next - value));
            }
        });
        return new Reading(counters, reading.gauges());
    }
}
