package io.dbdyno.report.internal;

import static io.dbdyno.report.internal.Table.left;
import static io.dbdyno.report.internal.Table.right;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.VariantResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Each trial with the machines that it ran on. */
public final class MachineTrials {
    public static final String TITLE = "Machines";
    private static final List<String> METRICS =
            List.of(Metrics.TPM.name(), Metrics.NOPM.name(), Metrics.TPS.name(), Metrics.QPS.name());

    private MachineTrials() {}

    public static Optional<Topic> of(StoredResult stored) {
        List<VariantResult> variants = stored.result().variants().stream()
                .filter(variant -> variant.environment().keySet().stream()
                        .anyMatch(fact -> fact.matches("(host|clientHost)\\.(instanceType|packages)")))
                .toList();
        if (variants.isEmpty()) {
            return Optional.empty();
        }
        List<List<String>> rows = new ArrayList<>();
        boolean lacking = false;
        for (VariantResult variant : variants) {
            for (Trial trial : variant.trials()) {
                // A variant's own facts are its last trial's; an earlier one may have had other machines.
                boolean last =
                        trial.equals(variant.trials().get(variant.trials().size() - 1));
                Map<String, String> facts = stored.record(variant, trial)
                        .map(TrialRecord::environment)
                        .orElse(last ? variant.environment() : Map.of());
                lacking |= facts.isEmpty() && trial.valid();
                rows.add(row(variant, trial, facts));
            }
        }
        List<Table.Column> columns = new ArrayList<>(List.of(
                left("variant"),
                right("trial"),
                left("benchmark"),
                left("instance type"),
                left("CPU model"),
                left("started, UTC")));
        METRICS.forEach(metric -> columns.add(right(Metrics.named(metric).label())));
        columns.addAll(List.of(
                right("server CPU"),
                right("client CPU"),
                left("server packages"),
                left("client packages"),
                left("server zone"),
                left("client zone")));
        List<String> notes = new ArrayList<>(
                List.of(
                        "CPU is that of the whole machine, over the measurement. Packages are a checksum of the machine's sorted package list."));
        if (lacking) {
            notes.add("Some trials' machines are not shown: they are in the result's trials folder, which is missing.");
        }
        return Optional.of(new Topic(TITLE, List.of(new Table(columns, rows).withoutEmptyColumns()), notes));
    }

    private static List<String> row(VariantResult variant, Trial trial, Map<String, String> facts) {
        List<String> row = new ArrayList<>(List.of(
                variant.name(),
                trial.block() + (trial.valid() ? "" : " (invalid)"),
                variant.workload(),
                facts.getOrDefault("host.instanceType", ""),
                facts.getOrDefault("host.cpu", ""),
                requireNonNullElse(trial.startedAt(), "").replaceFirst("T([\\d:]{8})[\\d.]*Z$", " $1")));
        List<String> headline =
                Metrics.headline(variant.metric(), trial.metrics().keySet());
        METRICS.forEach(metric -> row.add(
                trial.valid() && headline.contains(metric)
                        ? Numbers.figure(requireNonNull(trial.metrics().get(metric)))
                        : ""));
        Stream.of(Figures.HOST_CPU, "clientHost.cpuPercent")
                .map(trial.figures()::get)
                .forEach(percent -> row.add(percent == null ? "" : Numbers.percent(percent)));
        Stream.of("host.packages", "clientHost.packages", "host.zone", "clientHost.zone")
                .forEach(fact -> row.add(facts.getOrDefault(fact, "")));
        return row;
    }
}
