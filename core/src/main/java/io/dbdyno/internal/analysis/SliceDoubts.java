package io.dbdyno.internal.analysis;

import io.dbdyno.internal.engine.ServerFacts;
import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.target.KnownKeys;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * Judges from a rehearsal whether slices would bend a ratio. A disk catches up while a server is stopped, so they flatter
 * the side that needs it more. Only how the sides use the disk is looked at, and never which is faster.
 *
 * @param wholeTrial the ramp-up and duration of a whole trial, which slices must agree with
 */
public record SliceDoubts(Duration wholeTrial) {
    public static final String ENGINES = "the engines differ, and each writes and tidies up by its own timers";

    /** Two rehearsals of one server differ by far less. */
    private static final double UNALIKE = 2;

    /** For each transaction: fewer pages than this take no time worth counting. */
    private static final double FEW_PAGES = 0.05;

    /** For each transaction: a server that only reads logs less than this. */
    private static final double FEW_REDO_BYTES = 20;

    /** Servers begin to write pages for a checkpoint before their log is quite full. */
    private static final double NEARLY_FULL = 0.7;

    public static String writing(String option) {
        return "the sides differ in " + option + ", and slices flatter a side that has more to write";
    }

    /** In words that follow "because". */
    public Optional<String> between(TrialRecord baseline, TrialRecord candidate) {
        Trial a = baseline.trial();
        Trial b = candidate.trial();
        if (differ(baseline, candidate, ServerFacts.ENGINE)) {
            return Optional.of(ENGINES);
        }
        Optional<String> option = option(baseline, candidate, Aspect.WRITING);
        if (option.isPresent()) {
            return option.map(SliceDoubts::writing);
        }
        boolean versions = differ(baseline, candidate, ServerFacts.VERSION);
        if ((readsPages(a) || readsPages(b))
                && (unalike(a, b, Figures.SERVER_BUFFER_POOL_READS)
                        || option(baseline, candidate, Aspect.MEMORY).isPresent())) {
            return Optional.of(String.format(
                    Locale.ROOT,
                    "the sides read %.2f and %.2f pages for each transaction, and slices flatter a side that waits for the disk",
                    each(a, Figures.SERVER_BUFFER_POOL_READS),
                    each(b, Figures.SERVER_BUFFER_POOL_READS)));
        }
        if ((writes(a) || writes(b))
                && (unalike(a, b, Figures.SERVER_REDO_BYTES) || unalike(a, b, Figures.SERVER_COMMITS))) {
            return Optional.of(
                    "one side logs or commits far more for each transaction, and slices flatter a side that waits for the disk");
        }
        return Optional.of(
                        "the versions differ and the redo log fills, and a stopped server's checkpoints run by the wall clock")
                .filter(reason -> versions && (fillsItsLog(a) || fillsItsLog(b)));
    }

    /** Whether a short trial is like a long one: nothing fills up with time, or the server carries on from trial to trial. */
    public boolean settlesAtOnce(Trial rehearsal) {
        return !rehearsal.reset() || !(readsPages(rehearsal) || fillsItsLog(rehearsal));
    }

    private boolean fillsItsLog(Trial trial) {
        return trial.figure(Figures.SERVER_REDO_BYTES) * wholeTrial.toMillis() / 1000
                > NEARLY_FULL * trial.figure(Figures.SERVER_CHECKPOINT_LIMIT);
    }

    private static boolean readsPages(Trial trial) {
        return each(trial, Figures.SERVER_BUFFER_POOL_READS) > FEW_PAGES;
    }

    private static boolean writes(Trial trial) {
        return each(trial, Figures.SERVER_REDO_BYTES) > FEW_REDO_BYTES;
    }

    private static boolean unalike(Trial a, Trial b, String figure) {
        return Math.max(each(a, figure), each(b, figure)) > UNALIKE * Math.min(each(a, figure), each(b, figure));
    }

    /** NaN, which reaches no limit, if the server does not count it. */
    private static double each(Trial trial, String figure) {
        return trial.figure(figure) / Metrics.TPS.in(trial).orElse(Double.NaN);
    }

    private static boolean differ(TrialRecord a, TrialRecord b, String fact) {
        return !Objects.equals(a.environment().get(fact), b.environment().get(fact));
    }

    /** The first that is in effect on both sides with different values. */
    private static Optional<String> option(TrialRecord a, TrialRecord b, Aspect aspect) {
        return a.options().entrySet().stream()
                .filter(option -> !b.options()
                        .getOrDefault(option.getKey(), option.getValue())
                        .equals(option.getValue()))
                .map(option -> Keys.SERVER.name() + "." + option.getKey())
                .filter(name -> KnownKeys.changes(name, aspect))
                .findFirst();
    }
}
