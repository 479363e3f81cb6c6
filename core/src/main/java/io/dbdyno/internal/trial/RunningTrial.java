package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.TrialRecord;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A trial whose users are connected. They begin with the first {@link #runFor} or {@link #measure}, and stay at work
 * between calls unless they are paused. One thread at a time may use it.
 *
 * <p>An interrupt ends the trial: {@link #finish} then gives an invalid record, with the interrupt status set. That
 * status is how callers know, so it is set again after anything that may have called a listener.
 */
public interface RunningTrial extends AutoCloseable {
    /** Lets the users work unmeasured. It comes before any measuring. */
    void runFor(Duration rampup);

    /**
     * Measures one stretch, which adds to the earlier ones.
     *
     * @return false if the trial is over: its duration is used up, its users are done, or it cannot be valid any more
     */
    boolean measure(Until until);

    /**
     * Lets each user end its transaction, and parks it until the next {@link #runFor} or {@link #measure}. The trial's
     * clock stands still meanwhile. Only busy users can be paused, since a rate or a think time runs on. A managed server
     * is stopped too.
     *
     * @return how many transactions the users have completed so far, those of the ramp-up included
     */
    long pause();

    /** Stops the users, runs the checks and closes the trial. */
    TrialRecord finish() throws InterruptedException;

    /** Ends it with no record, on an interrupted thread too. It does nothing a second time. */
    @Override
    void close();

    /** Starts the trial that something stands for. */
    @FunctionalInterface
    interface Starter<T> {
        RunningTrial start(T trial) throws InterruptedException;
    }

    /** Starts each and pauses it. If one cannot start, none stays open. */
    static <T> List<RunningTrial> startPaused(List<T> trials, Starter<T> starter) throws InterruptedException {
        List<RunningTrial> started = new ArrayList<>();
        try {
            for (T trial : trials) {
                RunningTrial running = starter.start(trial);
                started.add(running);
                running.pause();
            }
            return started;
        } catch (InterruptedException | RuntimeException e) {
            started.forEach(RunningTrial::close);
            throw e;
        }
    }

    /** What a target adds to a trial's record. */
    @FunctionalInterface
    interface Amendment {
        TrialRecord apply(TrialRecord record) throws InterruptedException;
    }

    /** This trial, with its record amended once it has finished. */
    default RunningTrial amended(Amendment amendment) {
        return new ForwardingTrial(this) {
            @Override
            public TrialRecord finish() throws InterruptedException {
                TrialRecord record = super.finish();
                boolean interrupted = Thread.currentThread().isInterrupted();
                TrialRecord amended = amendment.apply(record);
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
                return amended;
            }
        };
    }

    /** This trial, and something to do once after it has finished or been closed, such as to stop its server. */
    default RunningTrial releasing(Runnable release) {
        return new ForwardingTrial(this) {
            private boolean released;

            @Override
            public TrialRecord finish() throws InterruptedException {
                try {
                    return super.finish();
                } finally {
                    close();
                }
            }

            @Override
            public void close() {
                if (!released) {
                    released = true;
                    try {
                        super.close();
                    } finally {
                        boolean interrupted = Thread.currentThread().isInterrupted();
                        release.run();
                        if (interrupted) {
                            Thread.currentThread().interrupt();
                        }
                    }
                }
            }
        };
    }
}
