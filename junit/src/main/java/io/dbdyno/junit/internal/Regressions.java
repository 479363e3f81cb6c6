package io.dbdyno.junit.internal;

import io.dbdyno.BadInputException;
import io.dbdyno.Comparison;
import io.dbdyno.Gate;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Summary;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Regression gates. Every variant but the baseline is gated, or fails for having nothing to be compared with. */
public final class Regressions {
    public static final List<Metric> WORK = List.of(Metric.STATEMENTS, Metric.ROWS_READ, Metric.ROWS_WRITTEN);

    private Regressions() {}

    /** The baseline is a variant's name, or its name without the user count. */
    public static void within(Findings findings, String baseline, List<Metric> metrics, double percent) {
        Result result = findings.result();
        List<Summary> all = result.variants();
        List<Summary> baselines = all.stream()
                .filter(variant ->
                        variant.name().equals(baseline) || variant.series().equals(baseline))
                .toList();
        if (baselines.isEmpty()) {
            findings.fail("there is no variant '" + baseline + "'. Name one of: "
                    + all.stream().map(Summary::name).collect(Collectors.joining(", ")));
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
        decide(findings, comparison, metric, percent).ifPresent(findings::add);
    }

    /** Absent, and a failure, if a side lacks the figure or the gate could never fail. */
    static Optional<Gate> decide(Findings findings, Comparison comparison, Metric metric, double percent) {
        for (Summary side : List.of(comparison.baseline(), comparison.candidate())) {
            if (side.values(metric).isEmpty()) {
                Limits.unmeasured(findings, side, metric.key());
                return Optional.empty();
            }
        }
        try {
            return Optional.of(comparison.gate(percent));
        } catch (BadInputException e) {
            findings.fail(comparison.candidate().name() + ": "
                    + String.valueOf(e.getMessage()).replace('\n', ' '));
            return Optional.empty();
        }
    }
}
