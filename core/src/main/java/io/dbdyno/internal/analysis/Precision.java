package io.dbdyno.internal.analysis;

import io.dbdyno.internal.analysis.stats.LogRatio;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.ExperimentKeys;
import io.dbdyno.internal.model.VariantResult;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses the number of trials for a stated precision, once, from the first stage's spread and never from its verdict. */
public final class Precision {
    private Precision() {}

    /** The trials of each variant that the precision asks for, before any cap. */
    public static int trialsNeeded(List<VariantResult> variants, Settings experiment) {
        int first = experiment.get(ExperimentKeys.TRIALS);
        Optional<Double> precision = experiment.find(ExperimentKeys.PRECISION);
        if (precision.isEmpty()) {
            return first;
        }
        List<Pair> pairs = Pair.within(variants);
        Stream<LogRatio> estimates = pairs.isEmpty()
                ? variants.stream().flatMap(variant -> ofMean(variant, experiment).stream())
                : VariantComparison.all(pairs, experiment).stream().flatMap(each -> each.firstStage().stream());
        double level = VariantComparison.levelOf(pairs.size());
        return estimates
                .mapToInt(estimate -> estimate.trialsFor(Math.log1p(precision.get()), level))
                .reduce(first, Math::max);
    }

    /** With nothing to compare, precision is that of the variant's own geometric mean. */
    private static Optional<LogRatio> ofMean(VariantResult variant, Settings experiment) {
        Pair alone = new Pair(variant, variant, true, true);
        double[] values = alone.values(alone.metric(experiment), experiment.get(ExperimentKeys.TRIALS))
                .get(0);
        double[] ones = new double[values.length];
        Arrays.fill(ones, 1);
        return values.length < 2 || Arrays.stream(values).anyMatch(value -> value <= 0)
                ? Optional.empty()
                : Optional.of(LogRatio.paired(ones, values));
    }
}
