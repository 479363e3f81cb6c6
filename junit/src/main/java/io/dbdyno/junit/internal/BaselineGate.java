package io.dbdyno.junit.internal;

import io.dbdyno.Metric;
import io.dbdyno.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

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
        Set<String> names = findings.result().variants().stream()
                .map(Summary::name)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        String label = baseline.path().toString();
        if (!names.equals(stored.keySet())) {
            findings.fail("the baseline " + label + " has the variants " + stored.keySet() + ", and this run has "
                    + names + ". If that is meant, " + Baseline.HOW);
            return;
        }
        stored.forEach((name, work) -> Regressions.WORK.forEach(metric -> {
            List<Double> before = Objects.requireNonNull(work.get(metric));
            Regressions.decide(findings, findings.result().compare(label, before, name, metric), metric, percent)
                    .ifPresent(gate ->
                            findings.add(gate.outcome(), gate.message() + ". The baseline's trials had " + before));
        }));
    }
}
