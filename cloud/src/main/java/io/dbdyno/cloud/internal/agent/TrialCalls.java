package io.dbdyno.cloud.internal.agent;

import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Until;

/** The methods of {@link RunningTrial} across a link, for the trial that was given this number when it started. */
public interface TrialCalls {
    void runFor(int trial, long nanos) throws InterruptedException;

    boolean measure(int trial, Until until) throws InterruptedException;

    long pause(int trial) throws InterruptedException;

    TrialRecord finish(int trial, boolean interrupted) throws InterruptedException;

    void close(int trial) throws InterruptedException;
}
