package io.dbdyno.internal.key;

import java.sql.Connection;
import java.time.Duration;

/** The keys that shape the load. Without them, each user runs the workload's own mix, back to back. */
public final class ShapeKeys {
    /** How the gaps between arrivals are drawn. */
    public enum Gaps {
        EVEN,
        POISSON
    }

    /** A transaction isolation level. */
    public enum Isolation {
        READ_UNCOMMITTED(Connection.TRANSACTION_READ_UNCOMMITTED),
        READ_COMMITTED(Connection.TRANSACTION_READ_COMMITTED),
        REPEATABLE_READ(Connection.TRANSACTION_REPEATABLE_READ),
        SERIALIZABLE(Connection.TRANSACTION_SERIALIZABLE);

        private final int level;

        Isolation(int level) {
            this.level = level;
        }

        public int level() {
            return level;
        }
    }

    public static final Key<Double> RATE = Key.number(
                    "rate", 0.001, 1e7, "transactions that arrive per second, whether or not the server keeps up")
            .changes(Aspect.LOAD, Aspect.PACE)
            .scales(Scaling.squareRoot(1));
    public static final Key<Gaps> ARRIVALS = Key.choice(
                    "arrivals", Gaps.class, "at a rate: even, which is the default, or poisson")
            .changes(Aspect.LOAD);
    public static final Key<Duration> BACKLOG = Key.duration(
                    "backlog", "at a rate: an arrival that has waited longer is given up; by default 10s")
            .changes(Aspect.LOAD);
    public static final Key<Pause> THINK = Pause.key(
                    "think-time", "a user's mean pause after a transaction; or standard, for the workload's own")
            .changes(Aspect.LOAD, Aspect.PACE);
    public static final Key<Pause> KEYING = Pause.key(
                    "keying-time", "a user's fixed pause before a transaction; or standard")
            .changes(Aspect.LOAD, Aspect.PACE);
    public static final Key<Integer> CONNECTIONS = Key.integer(
                    "connections",
                    1,
                    10_000,
                    "the pool that thinking users share; by default it grows until none waits")
            .changes(Aspect.LOAD)
            .scales(Scaling.squareRoot(1));
    public static final Key<Integer> MAX_USERS = Key.integer(
                    "max-users",
                    1,
                    10_000,
                    "at a rate: users are added, up to this many, until no arrival waits; by default 1000 if users is not set")
            .changes(Aspect.LOAD);
    public static final Key<Double> MIX = Key.number(
                    "mix", 0, 1e9, "the weight of each transaction; those not named are not run")
            .section()
            .changes(Aspect.LOAD);
    public static final Key<Isolation> ISOLATION = Key.choice(
                    "isolation", Isolation.class, "of the users' connections; by default the server's")
            .changes(Aspect.LOAD);

    private ShapeKeys() {}
}
