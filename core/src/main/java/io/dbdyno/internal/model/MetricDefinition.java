package io.dbdyno.internal.model;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a metric means.
 *
 * @param name in results, where it never changes
 * @param label in views
 * @param unit empty where the label says it
 * @param counts present if each engine counts this in its own way, so that the metric does not compare between them
 * @param aliases other names that a user may type
 */
public record MetricDefinition(
        String name,
        String label,
        String unit,
        boolean higherIsBetter,
        Source source,
        @Nullable String counts,
        List<String> aliases) {
    /** What a variant needs in order to have a metric. */
    public enum Source {
        /** Nothing that is known beforehand. */
        TRIAL,
        /** The server's counters of work, which barely depend on the machine. Every other metric is a timing. */
        WORK,
        /** Sight of the server's process, which only a trial shows. */
        PROCESS,
        WORKLOAD,
        RATE,
        PAUSES,
        /** A rate or pauses. */
        WAITS,
        PRICE,
        /** Only imported results have it. */
        LOG
    }

    static MetricDefinition higher(String name, Source source) {
        return new MetricDefinition(name, words(name), "", true, source, null, List.of());
    }

    static MetricDefinition lower(String name, Source source) {
        return new MetricDefinition(name, words(name), "", false, source, null, List.of());
    }

    /** {@code rows read per transaction} for {@code rowsReadPerTransaction}. */
    static String words(String name) {
        return name.replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\bcpu\\b", "CPU");
    }

    MetricDefinition labelled(String text) {
        return new MetricDefinition(name, text, unit, higherIsBetter, source, counts, aliases);
    }

    MetricDefinition acronym() {
        return labelled(name.toUpperCase(Locale.ROOT));
    }

    MetricDefinition millis() {
        return new MetricDefinition(name, label, "ms", higherIsBetter, source, counts, aliases);
    }

    MetricDefinition engineSpecific(String counted) {
        return new MetricDefinition(name, label, unit, higherIsBetter, source, counted, aliases);
    }

    MetricDefinition alias(String alias) {
        return new MetricDefinition(name, label, unit, higherIsBetter, source, counts, List.of(alias));
    }

    public boolean isWork() {
        return source == Source.WORK;
    }

    /** Its value, if the trial has one. */
    public Optional<Double> in(Trial trial) {
        return Optional.ofNullable(trial.numbers().get(name));
    }

    /** Its median, if a valid trial has it. */
    public Optional<Double> in(VariantResult variant) {
        return Optional.ofNullable(variant.median().get(name));
    }
}
