package io.dbdyno.internal.target;

import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialLostException;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.Until;
import java.util.List;

/** A target in use by one experiment. */
public interface OpenTarget extends AutoCloseable {
    /** Everything that can be done and checked for a variant before any clock starts, loading included. */
    void prepare(Variant variant) throws InterruptedException;

    /** Resets the data where it can, and connects a trial's users beside the server. */
    RunningTrial start(TrialSpec trial) throws InterruptedException;

    /** Starts trials that are to take turns, and leaves each of them paused. */
    default List<RunningTrial> startTogether(List<TrialSpec> trials) throws InterruptedException {
        return RunningTrial.startPaused(trials, this::start);
    }

    /** How many of these prepared variants can have a trial open at once, whichever they are. */
    default Capacity capacity(List<Variant> variants) throws InterruptedException {
        return new Capacity(1, "this target runs one trial at a time");
    }

    /** Runs a trial in one piece, and again from its start if it was lost. */
    default TrialRecord run(TrialSpec trial) throws InterruptedException {
        while (true) {
            try (RunningTrial running = start(trial)) {
                running.runFor(trial.rampup());
                running.measure(Until.elapsed(trial.duration()));
                return running.finish();
            } catch (TrialLostException lost) {
                // Its target has said so, and throws another failure when it has had enough.
            }
        }
    }

    /** Told when the record of its last trial is on disk. What only that trial still needed may go now. */
    default void trialKept() {}

    /** False if it was approved and paid for by the trial, so that none may be run again. */
    default boolean takesExtraTrials() {
        return true;
    }

    /** Stops and removes what it started, on an interrupted thread too. */
    @Override
    void close();
}
