package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.trial.probe.Sample;
import java.util.HashMap;
import java.util.Map;

/** By how much a machine's counters have grown in a trial's pauses. Without that, they run on as if there had been none. */
record PausedGrowth(Map<String, Double> amounts) {
    static final PausedGrowth NONE = new PausedGrowth(Map.of());

    /**
     * Up to the end of a pause. A counter that is missing at either end is unknown from then on.
     *
     * @param atPause already without the earlier pauses
     * @param atResuming as it was read
     */
    static PausedGrowth upTo(Sample atPause, Sample atResuming) {
        Map<String, Double> before = atPause.reading().counters();
        Map<String, Double> amounts = new HashMap<>(atResuming.reading().counters());
        amounts.replaceAll((name, value) -> value - before.getOrDefault(name, Double.NaN));
        before.keySet().forEach(name -> amounts.putIfAbsent(name, Double.NaN));

        return new PausedGrowth(amounts);
    }

    Sample takenFrom(Sample read) {
        Map<String, Double> counters = new HashMap<>(read.reading().counters());
        counters.replaceAll((name, value) -> value - amounts.getOrDefault(name, 0.0));
        counters.values().removeIf(value -> value.isNaN());
        return new Sample(new Reading(counters, read.reading().gauges()), read.nanos());
    }
}
