package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.model.Warning;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.Fitting;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.shape.Shape;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one variant's connections from being what is measured: its pool, or its users at a rate. A trial that waited
 * for them is discarded and run again with more, so every trial that counts has all its connections from its start.
 */
final class Growth {
    /** Of latency, spent in waiting for a connection. */
    private static final double QUEUED = 0.1;

    /** Connections that are busy for less of the time than this queue only behind a stall. */
    private static final double BUSY = 0.25;

    /** If half as many connections again, or more, do not give this many times the throughput, the server is the limit. */
    private static final double GAIN = 1.15;

    private static final double FULL_CPU_PERCENT = 85;
    private static final int SEARCH_STEP = 4;

    private final Variant variant;
    private final Shape shape;
    private final Context context;
    private @Nullable Integer size;
    private boolean serverIsTheLimit;

    /** Why there can be no more, and what to do. */
    private @Nullable String limit;

    /** Goes on from the trials that an earlier run left. */
    Growth(Variant variant, List<Trial> earlier, Context context) {
        this.variant = variant;
        this.shape = new Shape(variant.settings());
        this.context = context;
        this.size = earlier.stream()
                .map(Growth::connections)
                .filter(count -> count > shape.connections())
                .max(Integer::compare)
                .orElse(null);
    }

    /** Runs the trial with the connections that it needs, or with a warning that it could not have them. */
    TrialRecord run(OpenTarget target, TrialSpec spec) throws InterruptedException {
        TrialRecord record = grow(target, spec, this::waited);
        return waited(record.trial())
                ? warned(
                        record,
                        String.format(
                                Locale.ROOT,
                                "%.0f%% of the latency was a wait for one of them",
                                100 * figure(record.trial(), Figures.QUEUED_SHARE)))
                : record;
    }

    /** Runs busy users, and adds more for as long as they keep within the latency limit and get more done. */
    Trial saturate(OpenTarget target, TrialSpec spec, double p99Millis) throws InterruptedException {
        return grow(target, spec, trial -> hasRoom(trial, p99Millis)).trial();
    }

    /** Whether busy users showed none of the server's limits. */
    boolean hasRoom(Trial busy, double p99Millis) {
        return busy.meets(p99Millis) && !serverIsTheLimit && !usesEveryCpu(busy);
    }

    TrialRecord warned(TrialRecord record, String evidence) {
        int count = connections(record.trial());
        String what = String.format(
                Locale.ROOT,
                shape.pauses() ? "The pool of %,d connection%s" : "The %,d user%s",
                count,
                count == 1 ? "" : "s");
        return record.plusWarnings(List.of(new Warning(
                Warning.CONNECTION_BOUND,
                what + " bound this result, and the server may do better: " + evidence + ". "
                        + requireNonNullElse(limit, ""),
                variant.name())));
    }

    private TrialRecord grow(OpenTarget target, TrialSpec spec, Predicate<Trial> wantsMore)
            throws InterruptedException {
        TrialRecord record = noted(target.run(size == null ? spec : spec.withConnections(size)));
        while (limit == null && wantsMore.test(record.trial()) && !interrupted()) {
            Trial trial = record.trial();
            limit = obstacle(target, connections(trial));
            if (limit == null) {
                record = again(target, spec.withConnections(needed(trial)), record);
                serverIsTheLimit |= connections(record.trial()) >= 1.5 * connections(trial)
                        && wantsMore.test(record.trial())
                        && tps(record.trial()) < GAIN * tps(trial);
            }
        }
        return record;
    }

    /** The earlier record stands if the trial with more connections gives none that counts. */
    private TrialRecord again(OpenTarget target, TrialSpec spec, TrialRecord earlier) throws InterruptedException {
        String more = spec.shape().connections() + (shape.pauses() ? " connections" : " users");
        context.step("running " + variant.name() + " again with " + more + ", as " + connections(earlier.trial())
                + " may be too few");
        String fault;
        try {
            TrialRecord record = target.run(spec);
            if (record.trial().valid() || interrupted()) {
                size = connections(record.trial());
                return noted(record);
            }
            fault = record.trial().invalidReason() + ".";
        } catch (DbdynoException e) {
            if (interrupted()) {
                throw e;
            }
            fault = String.valueOf(e.getMessage()).replace('\n', ' ');
        }
        limit = "A trial with " + more + " failed: " + fault;
        return earlier;
    }

    private TrialRecord noted(TrialRecord record) {
        Fitting.limitOf(record).ifPresent(found -> {
            size = connections(record.trial());
            limit = "There is no room for more, since " + found + ". Raise that.";
        });
        return record;
    }

    private @Nullable String obstacle(OpenTarget target, int connections) {
        if (connections >= shape.mostConnections() || !target.takesExtraTrials()) {
            return shape.pauses()
                    ? "Set connections higher" + (shape.sizesItsPool() ? "." : ", or leave it out.")
                    : shape.mostConnections() > shape.connections()
                            ? "Raise max-users."
                            : "Raise --users, or leave it out.";
        }
        return !shape.pauses() && !ConfiguredWorkload.of(variant.settings()).takesMoreUsers()
                ? "This workload's data depends on their number: raise --users."
                : null;
    }

    /** By Little's law, with room for bursts. */
    private int needed(Trial trial) {
        Double asked = trial.metrics().get(Metrics.ASKED_TPS.name());
        double need = shape.pauses()
                ? inDatabase(trial) / (1 - figure(trial, Figures.QUEUED_SHARE))
                : asked == null ? SEARCH_STEP * connections(trial) : 2 * asked * inDatabase(trial) / tps(trial) + 6;
        return (int) Math.min(shape.mostConnections(), Math.max(2.0 * connections(trial), Math.ceil(need)));
    }

    private boolean waited(Trial trial) {
        return trial.valid()
                && !serverIsTheLimit
                && !(shape.pauses() && connections(trial) == shape.users())
                && figure(trial, Figures.QUEUED_SHARE) >= QUEUED
                && inDatabase(trial) >= BUSY * connections(trial)
                && !usesEveryCpu(trial);
    }

    /** More connections would then only move the queue into the server. */
    private static boolean usesEveryCpu(Trial trial) {
        boolean shared = !trial.figures().containsKey(Figures.ofClientHost(Figures.HOST_CPUS));
        return requireNonNullElse(trial.serverCpuPercent(), 0.0)
                        + (shared ? requireNonNullElse(trial.clientCpuPercent(), 0.0) : 0.0)
                >= FULL_CPU_PERCENT;
    }

    /** How many transactions were, on average. */
    private static double inDatabase(Trial trial) {
        return figure(trial, Figures.BUSY_SHARE) * figure(trial, Figures.USERS);
    }

    private static int connections(Trial trial) {
        return (int) figure(trial, Figures.CONNECTIONS);
    }

    private static double tps(Trial trial) {
        return Metrics.TPS.in(trial).orElse(0.0);
    }

    private static double figure(Trial trial, String name) {
        return trial.figures().getOrDefault(name, 0.0);
    }

    private static boolean interrupted() {
        return Thread.currentThread().isInterrupted();
    }
}
