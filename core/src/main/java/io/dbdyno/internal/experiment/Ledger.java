package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.profile.Plan;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.result.ResultFile;
import io.dbdyno.internal.result.TrialRecord;
import io.dbdyno.internal.result.VariantResult;
import io.dbdyno.internal.result.VariantSummary;
import io.dbdyno.internal.result.Warning;
import io.dbdyno.internal.workload.WorkloadKind;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The trials of a running experiment, from which its result is made. */
final class Ledger {
    private final Plan plan;
    private final Instant startedAt;
    private final Map<Variant, VariantSummary> variants = new LinkedHashMap<>();
    private final Set<String> notices = Collections.synchronizedSet(new LinkedHashSet<>());
    private int trialCount;

    Ledger(Plan plan, Instant startedAt) {
        this.plan = plan;
        this.startedAt = startedAt.truncatedTo(ChronoUnit.SECONDS);
        for (Variant variant : plan.variants()) {
            Settings settings = variant.settings();
            variants.put(
                    variant,
                    new VariantSummary(
                            variant,
                            WorkloadKind.of(settings).configure(settings).primaryMetric()));
        }
    }

    /** Keeps a notice, and says whether it is new. */
    boolean note(String notice) {
        return notices.add(notice);
    }

    void add(Variant variant, TrialRecord record) {
        requireNonNull(variants.get(variant)).add(record);
        trialCount++;
    }

    int trialCount() {
        return trialCount;
    }

    ResultFile result(ResultFile.Status status) {
        List<VariantResult> results =
                variants.values().stream().map(VariantSummary::result).toList();
        List<Warning> warnings = results.stream()
                .filter(variant -> variant.trials().size() > 1
                        && variant.trials().stream().skip(1).anyMatch(trial -> !trial.reset()))
                .map(variant -> new Warning(
                        "not-reset",
                        "Data carried over between " + variant.trials().size()
                                + " trials. Use --set target.reload=true to load it again before each.",
                        variant.name()))
                .toList();
        return new ResultFile(
                ResultFile.FORMAT,
                Resources.version(),
                plan.description(),
                startedAt.toString(),
                status,
                plan.settings(),
                results,
                warnings,
                List.copyOf(notices));
    }
}
