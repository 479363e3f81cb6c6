package io.dbdyno.internal.experiment;

import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Until;
import java.time.Duration;

/** A simulated trial, whose record is made up when it is asked to finish. */
public record WholeTrial(Run run) implements RunningTrial {
    /** The trial. */
    @FunctionalInterface
    public interface Run {
        TrialRecord get() throws InterruptedException;
    }

    @Override
    public void runFor(Duration rampup) {}

    @Override
    public boolean measure(Until until) {
        return false;
    }

    @Override
    public long pause() {
        throw new UnsupportedOperationException();
    }

    @Override
    public TrialRecord finish() throws InterruptedException {
        return run.get();
    }

    @Override
    public void close() {}
}
