package io.dbdyno.internal.model;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import java.util.Map;
import java.util.stream.IntStream;

/** Made-up trials, for tests of what is done with them. */
public final class Trials {
    private Trials() {}

    /** A trial with this NOPM and, as if it were latency, the same p99. A negative value makes it invalid. */
    public static TrialRecord record(int block, double value) {
        Trial trial = Json.MAPPER.convertValue(
                Map.of(
                        "block",
                        block,
                        "valid",
                        value >= 0,
                        "reset",
                        true,
                        "failed",
                        0,
                        "errors",
                        Map.of("1213", block),
                        "metrics",
                        Map.of(
                                "nopm",
                                Math.abs(value),
                                "p99",
                                Math.abs(value),
                                "rowsReadPerTransaction",
                                Math.abs(value))),
                Trial.class);
        return new TrialRecord(trial, Map.of(), Series.EMPTY, Map.of());
    }

    public static VariantResult variant(String name, int users, double... values) {
        VariantSummary summary = new VariantSummary(
                new Variant(name, name.substring(0, 1), Settings.EMPTY.with(Keys.USERS, users)), "nopm");
        IntStream.range(0, values.length).forEach(at -> summary.add(record(at + 1, values[at])));
        return summary.result();
    }
}
