package io.dbdyno.cloud.internal.agent;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Until;
import java.time.Duration;

/** A trial at the other end of a link. */
public final class RemoteTrial implements RunningTrial {
    private final TrialCalls calls;
    private final int number;
    private boolean closed;

    public RemoteTrial(TrialCalls calls, int number) {
        this.calls = calls;
        this.number = number;
    }

    @Override
    public void runFor(Duration rampup) {
        try {
            calls.runFor(number, rampup.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean measure(Until until) {
        try {
            return calls.measure(number, until);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    @Override
    public long pause() {
        try {
            return calls.pause(number);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return 0;
        }
    }

    /** A link makes no call for an interrupted thread, so the status travels as an argument. */
    @Override
    public TrialRecord finish() throws InterruptedException {
        boolean interrupted = Thread.interrupted();
        closed = true;
        try {
            return calls.finish(number, interrupted);
        } catch (DbdynoException e) {
            if (interrupted) {
                throw new InterruptedException(e.getMessage());
            }
            throw e;
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    @Override
    public void close() {
        boolean interrupted = Thread.interrupted();
        try {
            if (!closed) {
                closed = true;
                calls.close(number);
            }
        } catch (InterruptedException e) {
            interrupted = true;
        } catch (DbdynoException e) {
            // An agent closes its trials when its link ends.
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
