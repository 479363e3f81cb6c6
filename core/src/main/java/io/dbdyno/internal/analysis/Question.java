package io.dbdyno.internal.analysis;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.Difference;
import io.dbdyno.internal.model.ExperimentKeys;
import io.dbdyno.internal.model.GateResult;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.model.VariantResult;
import io.dbdyno.internal.model.VariantSummary;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One comparison. The command line, the library, JUnit and the reports all ask theirs here. */
public final class Question {
    private final Pair pair;
    private final Settings experiment;
    private final double level;

    private Question(Pair pair, Settings experiment, double level) {
        this.pair = pair;
        this.experiment = experiment;
        this.level = level;
    }

    /** Comparisons that are made together, and whose intervals hold together. */
    static List<Question> all(List<Pair> pairs, Settings experiment) {
        double level = Comparisons.level(pairs.size());
        return pairs.stream().map(pair -> new Question(pair, experiment, level)).toList();
    }

    /** Two variants of one result. If its report compares them, the pairing and the level are the report's. */
    public static Question within(ResultFile result, VariantResult baseline, VariantResult candidate, String metric) {
        if (baseline.users() != candidate.users() || baseline.equals(candidate)) {
            throw new BadInputException("'" + candidate.name() + "' cannot be compared with '" + baseline.name()
                    + "'.\nName two variants with the same number of users.");
        }
        Set<String> names = Set.of(baseline.name(), candidate.name());
        Settings asked = result.settings().with(ExperimentKeys.METRIC, metric);
        return result.comparisons().stream()
                .filter(made -> names.contains(made.baseline()) && names.contains(made.candidate()))
                .findFirst()
                .map(made -> new Question(new Pair(baseline, candidate, made.paired(), true), asked, made.level()))
                .orElseGet(() -> new Question(
                        Pair.of(baseline, candidate),
                        asked,
                        Comparisons.level(Pair.within(result.variants()).size())))
                .comparable();
    }

    public static List<Question> across(ResultFile baseline, ResultFile candidate, String metric) {
        List<Pair> pairs = candidate.variants().stream()
                .flatMap(
                        later -> Pair.counterpart(later, baseline.variants())
                                .map(found -> new Pair(found, later, false, false))
                                .stream())
                .toList();
        if (pairs.isEmpty()) {
            throw new BadInputException(
                    "The two results have no variant in common.\nCompare runs of one workload at equal user counts, with the same variant names if there are several.");
        }
        return all(pairs, candidate.settings().with(ExperimentKeys.METRIC, metric)).stream()
                .map(Question::comparable)
                .toList();
    }

    /** A variant of a result against figures that were kept from some other run, one for each trial. */
    public static Question recorded(
            ResultFile result, String name, List<Double> values, VariantResult candidate, String metric) {
        String key = metric.equals(Metrics.THROUGHPUT.name()) ? candidate.metric() : metric;
        VariantSummary kept = new VariantSummary(
                new Variant(name, name, candidate.settings()), candidate.metric(), candidate.ownMetrics());
        IntStream.range(0, values.size())
                .mapToObj(at -> Trial.recorded(at + 1, Map.of(key, values.get(at))))
                .forEach(trial -> kept.add(new TrialRecord(trial, Map.of(), Series.EMPTY, Map.of())));
        return new Question(
                new Pair(kept.result(), candidate, false, false),
                result.settings().with(ExperimentKeys.METRIC, metric),
                Comparisons.level(result.variants().size()));
    }

    /** Refuses a metric that means something else on each side. */
    Question comparable() {
        Engines.requireComparable(pair, metric());
        return this;
    }

    Pair pair() {
        return pair;
    }

    String metric() {
        return pair.metric(experiment);
    }

    public VariantResult baseline() {
        return pair.baseline();
    }

    public VariantResult candidate() {
        return pair.candidate();
    }

    public boolean paired() {
        return pair.interleaved();
    }

    public double level() {
        return level;
    }

    /** Absent if there is nothing to compare. */
    public Optional<ComparisonResult> answer() {
        return answer(List.of());
    }

    Optional<ComparisonResult> answer(List<Difference> differences) {
        return Comparisons.of(pair, experiment, level, differences);
    }

    /** Refuses a regression gate that no figures could have made fail. */
    public void requireDecidable(double allowed) {
        int trials = Math.min(baseline().trials().size(), candidate().trials().size());
        Decidable.requireRegression(pair.baseline().definition(metric()), allowed, trials, pair.searched());
        if (Gates.timedOnTwoInstances(pair, metric())) {
            throw Decidable.twoInstances();
        }
    }

    public GateResult gate(double allowed) {
        return Gates.regression(pair, metric(), answer().orElse(null), allowed);
    }

    public String describe() {
        return candidate().name()
                + answer().map(found -> ": " + Gates.figures(found) + ", "
                                + found.verdict().word())
                        .orElse(" cannot be compared with " + baseline().name());
    }
}
