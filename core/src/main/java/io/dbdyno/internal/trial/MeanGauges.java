package io.dbdyno.internal.trial;

import io.dbdyno.internal.trial.probe.Sample;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;

/** Each gauge's mean over some samples. */
final class MeanGauges {
    private final Map<String, DoubleSummaryStatistics> gauges = new HashMap<>();

    void add(Sample sample) {
        sample.reading()
                .gauges()
                .forEach((name, value) -> gauges.computeIfAbsent(name, absent -> new DoubleSummaryStatistics())
                        .accept(value));
    }

    Map<String, Double> means() {
        Map<String, Double> means = new HashMap<>();
        gauges.forEach((name, gauge) -> means.put(name, gauge.getAverage()));
        return means;
    }
}
