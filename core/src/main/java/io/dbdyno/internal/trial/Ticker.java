package io.dbdyno.internal.trial;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** The monotonic clock of a trial, in nanoseconds. */
interface Ticker {
    Ticker REAL = new Ticker() {
        @Override
        public long now() {
            return System.nanoTime();
        }

        @Override
        public void waitUntil(long nanos) {
            LockSupport.parkNanos(nanos - now());
        }
    };

    long now();

    /** It may return early. */
    void waitUntil(long nanos);

    default void sleep(Duration time) throws InterruptedException {
        for (long end = now() + time.toNanos(); now() - end < 0; waitUntil(end)) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
        }
    }
}
