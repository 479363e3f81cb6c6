package io.dbdyno.internal.analysis;

import io.dbdyno.internal.profile.ExperimentKeys;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.result.Comparison;
import io.dbdyno.internal.result.Difference;
import io.dbdyno.internal.result.Gate;
import io.dbdyno.internal.result.Sweep;
import io.dbdyno.internal.result.VariantResult;
import io.dbdyno.internal.result.Warning;
import io.dbdyno.internal.warning.Warnings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a set of variants shows.
 *
 * @param notices why two variants that should have been compared were not
 */
public record Analysis(
        List<Comparison> comparisons,
        List<Sweep> sweeps,
        List<Gate> gates,
        List<Warning> warnings,
        List<String> notices) {

    /** Of one experiment's variants. The function gives a variant's effective server options. */
    public static Analysis of(
            List<VariantResult> variants, Settings experiment, Function<VariantResult, Map<String, String>> options) {
        return of(variants, Pair.within(variants), variants, experiment, options);
    }

    /** Thresholds apply to the gated variants. */
    static Analysis of(
            List<VariantResult> variants,
            List<Pair> pairs,
            List<VariantResult> gated,
            Settings experiment,
            Function<VariantResult, Map<String, String>> options) {
        List<Comparison> comparisons = new ArrayList<>();
        List<Gate> gates = new ArrayList<>();
        List<String> notices = new ArrayList<>();
        for (Question question : Question.all(pairs, experiment)) {
            Pair pair = question.pair();
            VariantResult a = pair.baseline();
            VariantResult b = pair.candidate();
            List<Difference> differences =
                    Differences.between(a, options.apply(a), b, options.apply(b), pair.sameExperiment());
            Optional<Comparison> comparison = question.answer(differences);
            comparison.ifPresent(comparisons::add);
            List<String> unsaid = Differences.unsaid(a, b);
            if (comparison.isPresent() && !unsaid.isEmpty()) {
                String notice = "An imported log does not give "
                        + String.join(", ", unsaid.subList(0, Math.min(3, unsaid.size())))
                        + (unsaid.size() > 3 ? " and " + (unsaid.size() - 3) + " more" : "")
                        + ". Check that both sides had the same.";
                notices.remove(notice);
                notices.add(notice);
            }
            if (comparison.isEmpty() && a.validTrials() > 0 && b.validTrials() > 0) {
                notices.add(
                        b.name() + " is not compared with " + a.name() + ": "
                                + Engines.refusal(pair, pair.metric(experiment))
                                        .map(reason -> reason.replace('\n', ' '))
                                        .orElse(
                                                pair.hasLowerBound(question.metric())
                                                        ? Pair.lowerBound(question.metric()) + "."
                                                        : pair.metric(experiment)
                                                                + " was not measured in the same valid blocks of both, or is zero in some."));
            }
            experiment.find(ExperimentKeys.REGRESSION).ifPresent(allowed -> gates.add(question.gate(allowed)));
        }
        gated.forEach(variant -> gates.addAll(Gates.thresholds(variant, experiment)));
        List<Sweep> sweeps = Sweeps.of(variants, experiment);
        return new Analysis(comparisons, sweeps, gates, Warnings.of(variants, comparisons, sweeps), notices);
    }
}
