package io.dbdyno.internal.experiment;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.Throwables;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialLostException;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.Until;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** The trials of one block, open together and taking short turns, so that all meet the same machine. */
final class SlicedBlock {
    /** Of each trial's ramp-up, between two looks at its throughput. */
    private static final Duration STEP = Duration.ofMillis(500);

    /** Throughput is steady when a step does not beat the best before it by this much. */
    private static final double RISING = 1.1;

    private final List<Side> sides;
    private final TrialSpec.Slices slices;
    private final Random order;
    private final Context context;
    private int turns;

    /**
     * What a block gave.
     *
     * @param records in the order of its trials
     * @param taken by all the turns, with the changes between them
     */
    record Outcome(List<TrialRecord> records, int turns, Duration taken) {}

    private static final class Side {
        private final String name;
        private final RunningTrial trial;
        private long completed;
        private long beforeStep;
        private long bestStep;
        private boolean over;

        Side(String name, RunningTrial trial) {
            this.name = name;
            this.trial = trial;
        }

        /** Ends a step of the ramp-up. */
        boolean isSteady() {
            long step = completed - beforeStep;
            boolean steady = step > 0 && step <= RISING * bestStep;
            beforeStep = completed;
            bestStep = Math.max(bestStep, step);
            return steady;
        }
    }

    private SlicedBlock(List<TrialSpec> trials, List<RunningTrial> running, Context context) {
        this.sides = IntStream.range(0, trials.size())
                .mapToObj(at -> new Side(trials.get(at).variant().name(), running.get(at)))
                .toList();
        this.slices = requireNonNull(trials.get(0).slices());
        this.order = new Random(trials.get(0).seed());
        this.context = context;
    }

    /** If one trial is lost, they all begin again. After an interrupt every record is invalid. */
    static Outcome run(OpenTarget target, List<TrialSpec> trials, Context context) throws InterruptedException {
        while (true) {
            List<RunningTrial> running = target.startTogether(trials);
            try {
                return new SlicedBlock(trials, running, context).run();
            } catch (TrialLostException lost) {
                // Its target has said so, and throws another failure when it has had enough.
            } finally {
                Throwables.runAll(
                        running.stream().<Runnable>map(trial -> trial::close).iterator());
            }
        }
    }

    private Outcome run() throws InterruptedException {
        long began = System.nanoTime();
        rampUp();
        while (sides.stream().anyMatch(side -> !side.over)
                && !Thread.currentThread().isInterrupted()) {
            round(side -> side.over = !side.trial.measure(Until.elapsed(slices.slice())));
        }
        Duration taken = Duration.ofNanos(System.nanoTime() - began);
        // Only now, since a check or a shutdown would take from another trial's turn.
        List<TrialRecord> records = new ArrayList<>();
        for (Side side : sides) {
            context.events().accept(new Event.Turn(side.name));
            records.add(side.trial.finish());
        }
        return new Outcome(records, turns, taken);
    }

    /** It is as long for all, so it ends early only when all are steady. */
    private void rampUp() {
        long stepEnd = STEP.toNanos();
        for (long done = 0;
                done < slices.rampupNanos() && !Thread.currentThread().isInterrupted(); ) {
            Duration turn = Duration.ofNanos(Math.min(slices.sliceNanos(), slices.rampupNanos() - done));
            round(side -> side.trial.runFor(turn));
            done += turn.toNanos();
            if (done >= stepEnd) {
                stepEnd = done + STEP.toNanos();
                List<Boolean> steady = sides.stream().map(Side::isSteady).toList();
                if (slices.steady() && !steady.contains(false)) {
                    return;
                }
            }
        }
    }

    /** One turn of each, in a new order, so that nothing periodic falls on one side. */
    private void round(Consumer<Side> turn) {
        List<Side> shuffled = new ArrayList<>(sides);
        Collections.shuffle(shuffled, order);
        for (Side side : shuffled) {
            if (!side.over) {
                context.events().accept(new Event.Turn(side.name));
                turn.accept(side);
                side.completed = side.trial.pause();
                turns++;
            }
        }
    }
}
