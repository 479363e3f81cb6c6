package io.dbdyno.internal.trial.shape;

import java.util.random.RandomGenerator;

/** A user's pauses around each type of transaction, in nanoseconds. */
public final class Pauses {
    /** As in TPC-C, a think time is cut off at ten times its mean. */
    private static final double LONGEST = 10;

    private final long[] keying;
    private final long[] meanThinking;

    Pauses(long[] keying, long[] meanThinking) {
        this.keying = keying;
        this.meanThinking = meanThinking;
    }

    public long before(int type) {
        return keying[type];
    }

    public long after(int type, RandomGenerator random) {
        return (long) (meanThinking[type] * Math.min(LONGEST, random.nextExponential()));
    }

    /**
     * The time to a user's first transaction. It is as if the user had been running for long, so the load is steady from
     * the start: caught while keying, with part of that left, or else while thinking, which has no memory.
     */
    public long first(int type, RandomGenerator random) {
        double moment = random.nextDouble() * (keying[type] + meanThinking[type]);
        return moment < keying[type] ? (long) moment : keying[type] + after(type, random);
    }
}
