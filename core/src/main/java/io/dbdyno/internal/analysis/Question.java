package io.dbdyno.internal.analysis;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.profile.ExperimentKeys;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.result.ResultFile;
import io.dbdyno.internal.result.StoredResult;
import io.dbdyno.internal.result.VariantResult;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One comparison that a program asks of stored results, by the same rules as the report's. */
public final class Question {
    private final Pair pair;
    private final Settings experiment;
    private final double level;

    private Question(Pair pair, Settings experiment, String metric, double level) {
        this.pair = pair;
        this.experiment = experiment.with(ExperimentKeys.METRIC, metric);
        this.level = level;
        Engines.requireComparable(pair, pair.metric(this.experiment));
    }

    public static Question within(StoredResult stored, VariantResult baseline, VariantResult candidate, String metric) {
        if (baseline.users() != candidate.users() || baseline.equals(candidate)) {
            throw new BadInputException("'" + candidate.name() + "' cannot be compared with '" + baseline.name()
                    + "'.\nName two variants with the same number of users.");
        }
        ResultFile result = stored.result();
        // Two variants shared their blocks unless one of them is known to have run apart from its own baseline.
        boolean interleaved = result.comparisons().stream()
                .noneMatch(made -> !made.paired()
                        && Set.of(baseline.name(), candidate.name()).contains(made.candidate()));
        return new Question(
                new Pair(baseline, candidate, interleaved, true),
                result.settings(),
                metric,
                Comparisons.level(result.comparisons().size()));
    }

    public static List<Question> across(StoredResult baseline, StoredResult candidate, String metric) {
        List<VariantResult> earlier = baseline.result().variants();
        List<Pair> pairs = candidate.result().variants().stream()
                .flatMap(later ->
                        Pair.counterpart(later, earlier).map(found -> new Pair(found, later, false, false)).stream())
                .toList();
        if (pairs.isEmpty()) {
            throw new BadInputException(
                    "The two results have no variant in common.\nCompare runs of one workload at equal user counts, with the same variant names if there are several.");
        }
        return pairs.stream()
                .map(pair -> new Question(pair, candidate.result().settings(), metric, Comparisons.level(pairs.size())))
                .toList();
    }

    /** A variant of a result against figures that were kept from some other run. */
    public static Question recorded(ResultFile result, VariantResult kept, VariantResult candidate, String metric) {
        return new Question(
                new Pair(kept, candidate, false, false),
                result.settings(),
                metric,
                Comparisons.level(result.variants().size()));
    }

    public VariantResult baseline() {
        return pair.baseline();
    }

    public VariantResult candidate() {
        return pair.candidate();
    }

    public Optional<io.dbdyno.internal.result.Comparison> answer() {
        return Comparisons.of(pair, experiment, level, List.of());
    }

    public io.dbdyno.internal.result.Gate gate(double allowed) {
        return Gates.regression(pair, answer().orElse(null), allowed);
    }

    public String describe() {
        return candidate().name()
                + answer().map(found -> ": " + Gates.figures(found) + ", "
                                + found.verdict().word())
                        .orElse(" cannot be compared with " + baseline().name());
    }
}
