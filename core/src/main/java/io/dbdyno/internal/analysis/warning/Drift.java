package io.dbdyno.internal.analysis.warning;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.trial.Trend;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/** Throughput has not settled: it trends within the window, or from trial to trial. */
final class Drift {
    private static final double P_VALUE = 0.01;
    private static final double CHANGE = 0.10;
    /** One checkpoint or one slow spell of the machine can tilt a short window. */
    private static final double CHANGE_IN_A_SHORT_WINDOW = 0.20;

    private static final double SHORT_SECONDS = 59;

    private Drift() {}

    static Optional<String> in(Trials trials) {
        return Words.joined(List.of(
                within(trials, 1)
                        .map(found -> "Throughput rose by " + Words.percent(found.value()) + " within the window "
                                + found.where() + ". Lengthen --rampup until it is level."),
                within(trials, -1)
                        .map(
                                found -> "Throughput fell by " + Words.percent(found.value()) + " within the window "
                                        + found.where()
                                        + ". Lengthen --rampup and --duration, and look for a growing checkpoint age or history list."),
                between(trials)));
    }

    private static Optional<Trials.Finding> within(Trials trials, int direction) {
        return trials.most(
                trial -> trial.figure(Figures.TREND_P_VALUE) < P_VALUE
                        ? direction * trial.figure(Figures.TREND_CHANGE)
                        : Double.NaN,
                trial -> trial.seconds() < SHORT_SECONDS ? CHANGE_IN_A_SHORT_WINDOW : CHANGE);
    }

    private static Optional<String> between(Trials trials) {
        SortedMap<Integer, Double> values = trials.throughput();
        return Trend.of(
                        values.keySet().stream().mapToDouble(block -> block).toArray(),
                        values.values().stream().mapToDouble(value -> value).toArray())
                .filter(trend -> trend.pValue() < P_VALUE && Math.abs(trend.change()) >= CHANGE)
                .map(
                        trend -> "Throughput " + (trend.change() > 0 ? "rose" : "fell") + " by "
                                + Words.percent(Math.abs(trend.change()))
                                + " from the first to the last of " + values.size()
                                + " trials. Look for what carries over: data that is not reset, heat, or a disk's or CPU's burst credits.");
    }
}
