package io.dbdyno.internal.target;

import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.TrialSpec;

/** A target in use by one experiment. */
public interface OpenTarget extends AutoCloseable {
    /** Everything that can be done and checked for a variant before any clock starts, loading included. */
    void prepare(Variant variant) throws InterruptedException;

    /** Resets the data where it can, and runs one trial beside the server with {@link TrialRunner}. */
    TrialRecord run(TrialSpec trial) throws InterruptedException;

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
