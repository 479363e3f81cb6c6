package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.Trial;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The signals between a trial's thread and its users. */
final class TrialState {
    private final CountDownLatch aborted = new CountDownLatch(1);
    private final AtomicReference<@Nullable String> abortReason = new AtomicReference<>();
    private final Ticker ticker;
    private volatile Phase phase = Phase.RAMPUP;
    private volatile long startedAt;
    private volatile long overAt;

    TrialState(Ticker ticker) {
        this.ticker = ticker;
        this.startedAt = ticker.now();
    }

    Ticker ticker() {
        return ticker;
    }

    /** The users begin now. */
    void start() {
        startedAt = ticker.now();
    }

    long startedAt() {
        return startedAt;
    }

    /** When the phase became {@link Phase#OVER}. */
    long overAt() {
        return overAt;
    }

    Phase phase() {
        return phase;
    }

    /** Phases only advance. */
    synchronized void enter(Phase next) {
        if (next.compareTo(phase) > 0) {
            overAt = ticker.now();
            phase = next;
        }
    }

    /** Ends the trial at once, since it can no longer be valid. The first reason is kept. */
    void abort(String reason) {
        abortReason.compareAndSet(null, reason);
        enter(Phase.OVER);
        aborted.countDown();
    }

    Optional<String> abortReason() {
        return Optional.ofNullable(abortReason.get());
    }

    /** Waits until a moment of {@code System.nanoTime}, and returns false if the trial is aborted first. */
    boolean runsUntil(long nanos) {
        try {
            return !aborted.await(nanos - System.nanoTime(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            abort(Trial.INTERRUPTED);
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
