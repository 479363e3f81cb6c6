package io.dbdyno.internal.analysis;

import io.dbdyno.internal.analysis.stats.LogRatio;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.Difference;
import io.dbdyno.internal.model.ExperimentKeys;
import java.util.List;
import java.util.Optional;

/** Ratios, intervals and verdicts. */
final class Comparisons {
    private static final double FALSE_WINNERS = 0.05;
    /** The exponential of a wider half-width may overflow, and JSON has no infinity. */
    private static final double FINITE = 600;

    private Comparisons() {}

    /** Bonferroni's level: all of an experiment's intervals hold together 95 times in 100. */
    static double level(int comparisons) {
        return 1 - FALSE_WINNERS / Math.max(1, comparisons);
    }

    /** Absent if there is nothing to compare. */
    static Optional<ComparisonResult> of(Pair pair, Settings experiment, double level, List<Difference> differences) {
        String metric = pair.metric(experiment);
        if (Engines.refusal(pair, metric).isPresent()) {
            return Optional.empty();
        }
        return pair.estimate(metric, Integer.MAX_VALUE).map(all -> {
            LogRatio estimate =
                    firstStage(pair, experiment).map(all::withSpreadOf).orElse(all);
            List<double[]> sides = pair.values(metric, Integer.MAX_VALUE);
            Double low = null;
            Double high = null;
            Integer needed = null;
            ComparisonResult.Verdict verdict = ComparisonResult.Verdict.INCONCLUSIVE;
            if (estimate.hasInterval() && !pair.searched()) {
                double margin = experiment.get(ExperimentKeys.MARGIN);
                double reach = Math.min(estimate.halfWidth(level), FINITE);
                low = Math.exp(estimate.mean() - reach);
                high = Math.exp(estimate.mean() + reach);
                verdict = verdict(
                        low, high, margin, pair.baseline().definition(metric).higherIsBetter());
                if (verdict == ComparisonResult.Verdict.INCONCLUSIVE) {
                    // A verdict comes when the interval leaves out 1, or fits in the margin: whichever is sooner.
                    double gap = Math.abs(estimate.mean());
                    needed = estimate.trialsToShow(Math.max(gap, Math.log1p(margin) - gap), level);
                }
            }
            return new ComparisonResult(
                    pair.baseline().name(),
                    pair.candidate().name(),
                    pair.baseline().users(),
                    metric,
                    Math.exp(estimate.mean()),
                    low,
                    high,
                    level,
                    pair.interleaved(),
                    sides.get(0).length,
                    sides.get(1).length,
                    verdict,
                    needed,
                    differences);
        });
    }

    /** The estimate from which an experiment with a stated precision was sized. */
    static Optional<LogRatio> firstStage(Pair pair, Settings experiment) {
        return pair.sameExperiment()
                        && experiment.find(ExperimentKeys.PRECISION).isPresent()
                ? pair.estimate(pair.metric(experiment), experiment.get(ExperimentKeys.TRIALS))
                        .filter(LogRatio::hasInterval)
                : Optional.empty();
    }

    static ComparisonResult.Verdict verdict(double low, double high, double margin, boolean higherIsBetter) {
        if (low >= 1 - margin && high <= 1 + margin) {
            return ComparisonResult.Verdict.EQUIVALENT;
        }
        if (low <= 1 && high >= 1) {
            return ComparisonResult.Verdict.INCONCLUSIVE;
        }
        return (low > 1) == higherIsBetter ? ComparisonResult.Verdict.BETTER : ComparisonResult.Verdict.WORSE;
    }
}
