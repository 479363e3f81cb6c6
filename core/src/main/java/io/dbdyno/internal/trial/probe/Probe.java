package io.dbdyno.internal.trial.probe;

import io.dbdyno.internal.model.Reading;
import java.util.HashMap;
import java.util.List;

/** Something sampled beside a trial, once a second and at the window's edges, from one thread. */
@FunctionalInterface
public interface Probe {
    Reading read();

    static Probe of(List<Probe> parts) {
        return () -> {
            Reading all = new Reading(new HashMap<>(), new HashMap<>());
            for (Probe part : parts) {
                Reading reading = part.read();
                all.counters().putAll(reading.counters());
                all.gauges().putAll(reading.gauges());
            }
            return all;
        };
    }
}
