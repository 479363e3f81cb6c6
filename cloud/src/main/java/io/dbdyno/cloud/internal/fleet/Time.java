package io.dbdyno.cloud.internal.fleet;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** The clock, and waiting. */
public interface Time {
    Instant now();

    void sleep(Duration length) throws InterruptedException;

    static Time of(Clock clock) {
        return new Time() {
            @Override
            public Instant now() {
                return clock.instant();
            }

            @Override
            public void sleep(Duration length) throws InterruptedException {
                Thread.sleep(length.toMillis());
            }
        };
    }
}
