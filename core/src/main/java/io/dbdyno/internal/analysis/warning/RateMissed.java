package io.dbdyno.internal.analysis.warning;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.Trial;
import java.util.Optional;

/** Fewer transactions were served than arrived. */
final class RateMissed {
    private RateMissed() {}

    static Optional<String> in(Trials trials) {
        return trials.any(
                        trial -> trial.missedItsRate() ? requireNonNullElse(trial.unfinished(), 0L) : Double.NaN,
                        trial -> 0)
                .map(found -> {
                    Trial trial = found.trial();
                    double dropped = Math.rint(trial.figures().getOrDefault(Figures.DROPPED, 0.0) * trial.seconds());
                    return Words.number(Metrics.ASKED_TPS.in(trial).orElse(0.0))
                            + " transactions a second were asked for and "
                            + Words.number(Metrics.TPS.in(trial).orElse(0.0)) + " were served, " + found.where()
                            + ": "
                            + Words.number(found.value() - dropped) + " were still waiting at the end, and "
                            + Words.number(dropped)
                            + " were given up. The latency is that of a growing queue. Lower the rate.";
                });
    }
}
