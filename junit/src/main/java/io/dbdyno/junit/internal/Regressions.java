package io.dbdyno.junit.internal;

import io.dbdyno.Comparison;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Summary;
import io.dbdyno.internal.result.VariantResult;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Regression gates. Every variant but the baseline is gated, or fails for having nothing to be compared with. */
public final class Regressions {
    public static final List<Metric> WORK = List.of(Metric.STATEMENTS, Metric.ROWS_READ, Metric.ROWS_WRITTEN);

    private Regressions() {}

    /** The baseline is a variant's name, or its name without the user count. */
    public static void within(Findings findings, String baseline, List<Metric> metrics, double percent) {
        Result result = findings.result();
        List<VariantResult> all = new Wording(result).file().variants();
        List<VariantResult> baselines = all.stream()
                .filter(variant ->
                        variant.name().equals(baseline) || variant.series().equals(baseline))
                .toList();
        if (baselines.isEmpty()) {
            findings.fail("there is no variant '" + baseline + "'. Name one of: "
                    + all.stream().map(VariantResult::name).collect(Collectors.joining(", ")));
            return;
        }
        if (baselines.size() == all.size()) {
            findings.fail("there is no other variant to compare with '" + baseline + "'");
        }
        all.stream()
                .filter(variant -> !baselines.contains(variant))
                .forEach(candidate -> baselines.stream()
                        .filter(variant -> variant.users() == candidate.users())
                        .findFirst()
                        .ifPresentOrElse(
                                found -> metrics.forEach(metric -> gate(
                                        findings,
                                        result.compare(found.name(), candidate.name(), metric),
                                        metric,
                                        percent)),
                                () -> findings.fail(candidate.name() + ": '" + baseline + "' did not run with "
                                        + candidate.users() + " users")));
    }

    public static void across(Findings findings, Result earlier, Metric metric, double percent) {
        findings.requireValid(earlier, "in the stored baseline, ");
        List<Comparison> comparisons = findings.result().compare(earlier, metric);
        comparisons.forEach(comparison -> gate(findings, comparison, metric, percent));
        findings.result().variants().stream()
                .map(Summary::name)
                .filter(name -> comparisons.stream()
                        .noneMatch(comparison -> comparison.candidate().name().equals(name)))
                .forEach(name -> findings.fail(name + ": the stored baseline has no such variant"));
    }

    private static void gate(Findings findings, Comparison comparison, Metric metric, double percent) {
        Summary baseline = comparison.baseline();
        if (baseline.values(metric).isEmpty()) {
            Limits.unmeasured(findings, baseline, metric.key());
        } else if (needsRatio(findings, baseline.name(), baseline.values(metric), comparison.candidate(), metric)) {
            findings.add(comparison.gate(percent));
        }
    }

    /** Settles what has no ratio: a figure that is absent, or work that is zero on one side. */
    static boolean needsRatio(
            Findings findings, String baseline, List<Double> before, Summary candidate, Metric metric) {
        List<Double> after = candidate.values(metric);
        if (after.isEmpty()) {
            Limits.unmeasured(findings, candidate, metric.key());
            return false;
        }
        if (!WORK.contains(metric)) {
            return true;
        }
        if (Collections.max(before) == 0 && Collections.min(after) > 0) {
            findings.fail(candidate.name() + ": " + metric.key() + " is "
                    + Wording.figure(metric, candidate.median(metric).orElseThrow()) + " against none in " + baseline);
            return false;
        }
        return Collections.max(after) > 0;
    }
}
