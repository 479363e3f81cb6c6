package io.dbdyno.cloud.internal.aws;

import io.dbdyno.cloud.internal.fleet.Time;
import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;

/** Pauses that grow, with jitter, until a time is up. */
final class Backoff {
    private static final long LONGEST_MILLIS = 10_000;

    private final Time time;
    private final Instant end;
    /** Seeded by the clock: processes differ, and a run on a fake clock repeats itself. */
    private final SplittableRandom jitter;

    private long millis = 500;

    Backoff(Time time, Duration limit) {
        this.time = time;
        this.jitter = new SplittableRandom(time.now().toEpochMilli());
        this.end = time.now().plus(limit);
    }

    /** False, at once, if the time is up. */
    boolean pause() throws InterruptedException {
        if (!hasTime()) {
            return false;
        }
        time.sleep(Duration.ofMillis(millis + jitter.nextLong(millis / 10)));
        millis = Math.min(LONGEST_MILLIS, millis * 2);
        return true;
    }

    boolean hasTime() {
        return time.now().isBefore(end);
    }
}
