package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.TrialRecord;
import java.time.Duration;

/** Passes every call on to another trial. A target overrides what it has to add. */
public abstract class ForwardingTrial implements RunningTrial {
    private final RunningTrial trial;

    protected ForwardingTrial(RunningTrial trial) {
        this.trial = trial;
    }

    /** One call of the other trial. */
    @FunctionalInterface
    protected interface Step<T> {
        T take() throws InterruptedException;
    }

    /** Every call but {@link #close} passes through here. */
    protected <T> T around(Step<T> step) throws InterruptedException {
        return step.take();
    }

    @Override
    public void runFor(Duration rampup) {
        attempt(
                () -> {
                    trial.runFor(rampup);
                    return true;
                },
                false);
    }

    @Override
    public boolean measure(Until until) {
        return attempt(() -> trial.measure(until), false);
    }

    @Override
    public long pause() {
        return attempt(trial::pause, 0L);
    }

    @Override
    public TrialRecord finish() throws InterruptedException {
        return around(trial::finish);
    }

    @Override
    public void close() {
        trial.close();
    }

    /** An interrupt is left for {@link #finish} to find. */
    private <T> T attempt(Step<T> step, T ifInterrupted) {
        try {
            return around(step);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ifInterrupted;
        }
    }
}
