package io.dbdyno.internal.trial;

import io.dbdyno.internal.trial.shape.Pauses;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.DelayQueue;
import java.util.concurrent.Delayed;
import java.util.concurrent.TimeUnit;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Users that pause between transactions. They wait in one queue, and take a thread and a connection only to work. */
final class Thinkers<U, S> {
    private final DelayQueue<Due> queue = new DelayQueue<>();
    private final Pauses pauses;
    private final @Nullable SessionPool<S> pool;
    private final TrialState state;
    private final Ticker ticker;

    /** There is no pool where the transactions get their own connections. */
    Thinkers(Pauses pauses, @Nullable SessionPool<S> pool, TrialState state) {
        this.pauses = pauses;
        this.pool = pool;
        this.state = state;
        this.ticker = state.ticker();
    }

    /** Called once the clock has started. */
    void seat(List<User<U>> users) {
        for (User<U> user : users) {
            enqueue(user, type -> state.startedAt() + pauses.first(type, user.random()));
        }
    }

    /** Draws the user's next transaction, whose type says when it is due. */
    private void enqueue(User<U> user, IntToLongFunction due) {
        if (user.draw() == WorkloadDriver.DONE) {
            state.userDone();
        } else {
            queue.add(new Due(user, due.applyAsLong(user.type())));
        }
    }

    /** One thread's work, until {@link #wake}. */
    void serve(Worker<U, S> worker) throws InterruptedException {
        long free = state.startedAt();
        for (Due due = next(); due.user != null; free = ticker.now(), due = next()) {
            User<U> user = due.user;
            if (state.phase() != Phase.OVER && attend(worker, user, due.at, Math.max(0, free - due.at))) {
                long thinking = pauses.after(user.type(), user.random());
                enqueue(user, type -> ticker.now() + thinking + pauses.before(type));
            } else if (state.overAt() - due.at > 0) {
                worker.tally().unserved(user.type(), ticker.now() - due.at);
            }
        }
    }

    /** The interrupt that cancels a transaction after the window must not keep the users behind it from being counted. */
    private Due next() throws InterruptedException {
        while (true) {
            try {
                return queue.take();
            } catch (InterruptedException e) {
                if (state.phase() != Phase.OVER) {
                    throw e;
                }
            }
        }
    }

    /** Ends so many threads, once they have counted the users that were due before the end. */
    void wake(int threads) {
        for (int thread = 0; thread < threads; thread++) {
            queue.add(new Due(null, state.overAt()));
        }
    }

    /**
     * False if the trial ended while the user waited for a connection.
     *
     * @param queued how long it was due while every thread had a connection or waited for one
     */
    private boolean attend(Worker<U, S> worker, User<U> user, long due, long queued) {
        Waits waits = worker.tally().waits();
        long taken = ticker.now();
        if (state.phase() == Phase.MEASURING) {
            waits.started(taken - due - queued);
            if (pool == null) {
                waits.connected(queued);
            }
        }
        if (pool == null) {
            worker.performLate(user, due);
            return true;
        }
        try (Connection lent = pool.borrow()) {
            Phase phase = state.phase();
            if (phase == Phase.OVER) {
                return false;
            }
            if (phase == Phase.MEASURING) {
                waits.connected(queued + ticker.now() - taken);
            }
            worker.use(pool.sessionOf(lent));
            worker.performLate(user, due);
            worker.use(null);
            return true;
        } catch (SQLException e) {
            if (state.phase() != Phase.OVER) {
                state.abort("a user lost its connection (" + e.getMessage() + ")");
            }
            return false;
        }
    }

    /** With no user, it tells a thread to end. */
    private final class Due implements Delayed {
        private final @Nullable User<U> user;
        private final long at;

        Due(@Nullable User<U> user, long at) {
            this.user = user;
            this.at = at;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(at - ticker.now(), TimeUnit.NANOSECONDS);
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.signum(at - ((Thinkers<?, ?>.Due) other).at);
        }
    }
}
