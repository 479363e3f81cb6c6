package io.dbdyno.internal.trial;

import java.util.concurrent.locks.LockSupport;

/** The monotonic clock of a trial's users, in nanoseconds. */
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
}
