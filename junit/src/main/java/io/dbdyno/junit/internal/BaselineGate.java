package io.dbdyno.junit.internal;

import io.dbdyno.Gate;
import io.dbdyno.Metric;
import io.dbdyno.Summary;
import io.dbdyno.internal.analysis.Question;
import io.dbdyno.internal.result.ResultFile;
import io.dbdyno.internal.result.Trial;
import io.dbdyno.internal.result.VariantResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Holds a result to a checked-in baseline, or renews the baseline when told to. */
public final class BaselineGate {
    private BaselineGate() {}

    public static void apply(Findings findings, Path path, double percent) {
        Baseline baseline = new Baseline(path);
        if (Boolean.getBoolean(Baseline.RENEW)) {
            renew(findings, baseline);
        } else if (Files.exists(path)) {
            gate(findings, baseline, percent);
        } else {
            findings.fail("there is no baseline " + path.toAbsolutePath() + ". To create it, " + Baseline.HOW);
        }
    }

    private static void renew(Findings findings, Baseline baseline) {
        for (Summary variant : findings.result().variants()) {
            Regressions.WORK.stream()
                    .filter(metric -> variant.values(metric).isEmpty())
                    .forEach(metric -> Limits.unmeasured(findings, variant, metric.key()));
            if (variant.validTrials() == 1) {
                findings.fail(variant.name() + ": a baseline needs two trials or more, or it could decide no gate");
            }
        }
        findings.unlessFailed(() -> {
            baseline.write(findings.result());
            // Not a pass: a build that leaves the property set would otherwise never fail again.
            findings.leaveUndecided("the baseline " + baseline.path().toAbsolutePath()
                    + " was written from this run, so nothing was gated");
        });
    }

    private static void gate(Findings findings, Baseline baseline, double percent) {
        Map<String, Map<Metric, List<Double>>> stored = baseline.read();
        ResultFile file = new Wording(findings.result()).file();
        Set<String> names =
                file.variants().stream().map(VariantResult::name).collect(Collectors.toCollection(LinkedHashSet::new));
        String label = baseline.path().toString();
        if (!names.equals(stored.keySet())) {
            findings.fail("the baseline " + label + " has the variants " + stored.keySet() + ", and this run has "
                    + names + ". If that is meant, " + Baseline.HOW);
            return;
        }
        stored.forEach((name, work) -> Regressions.WORK.forEach(metric -> {
            List<Double> before = Objects.requireNonNull(work.get(metric));
            if (Regressions.needsRatio(
                    findings, label, before, findings.result().variant(name), metric)) {
                VariantResult candidate = file.variant(name);
                var gate = Question.recorded(file, recorded(label, candidate, metric, before), candidate, metric.key())
                        .gate(percent / 100);
                findings.add(
                        Gate.Outcome.valueOf(gate.outcome().name()),
                        name + ": " + gate.message() + ". The baseline's trials had " + before);
            }
        }));
    }

    private static VariantResult recorded(String name, VariantResult like, Metric metric, List<Double> values) {
        List<Trial> trials = IntStream.range(0, values.size())
                .mapToObj(index -> Trial.recorded(index + 1, Map.of(metric.key(), values.get(index))))
                .toList();
        return new VariantResult(
                name,
                name,
                like.workload(),
                like.users(),
                like.metric(),
                like.settings(),
                Map.of(),
                trials.size(),
                Map.of(),
                Map.of(),
                Map.of(),
                null,
                Map.of(),
                trials);
    }
}
