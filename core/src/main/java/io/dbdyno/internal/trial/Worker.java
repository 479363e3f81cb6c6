package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.workload.Driver;
import java.sql.SQLException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One thread's running of transactions: retries, timing and counting. */
final class Worker<U, S> {
    static final int MAX_RETRIES = 10;

    private static final int DEEPEST_CAUSE = 20;

    private final Driver<U, S> driver;
    private final Engine engine;
    private final @Nullable Session<S> session;
    private final Tally tally;
    private final TrialState state;

    /** There is no session where the transactions get their own connections. */
    Worker(Driver<U, S> driver, Engine engine, @Nullable Session<S> session, Tally tally, TrialState state) {
        this.driver = driver;
        this.engine = engine;
        this.session = session;
        this.tally = tally;
        this.state = state;
    }

    /** The hot loop: one user's transactions, back to back, until the trial is over. */
    void runBusy(U user) {
        while (state.phase() != Phase.OVER) {
            int type = driver.next(user);
            perform(user, type, System.nanoTime());
        }
    }

    private void perform(U user, int type, long start) {
        for (int attempt = 0; ; attempt++) {
            try {
                if (session == null) {
                    driver.execute(user);
                } else {
                    driver.execute(user, session.statements());
                }
            } catch (Exception | AssertionError e) {
                if (recover(e, type, start, attempt)) {
                    continue;
                }
                return;
            }
            long nanos = System.nanoTime() - start;
            tally.completed(state.phase(), type, nanos);
            return;
        }
    }

    /** Counts an error and rolls back. Returns whether to try the same inputs again. */
    private boolean recover(Throwable error, int type, long start, int attempt) {
        Phase phase = state.phase();
        if (phase == Phase.OVER) {
            tally.unfinished(type, System.nanoTime() - start);
            return false;
        }
        SQLException sql = sqlCause(error);
        Engine.ErrorKind kind = sql == null ? Engine.ErrorKind.OTHER : engine.classify(sql);
        tally.error(phase, type, sql == null ? error.getClass().getSimpleName() : engine.errorCode(sql));
        // A connection that the application lost is its pool's to replace.
        if (session != null
                && ((kind == Engine.ErrorKind.CONNECTION_LOST && error.equals(sql)) || !session.rollBack())) {
            tally.failed(phase, type, error);
            state.abort("a user lost its connection (" + error.getMessage() + ")");
            return false;
        }
        if (kind == Engine.ErrorKind.CONFLICT && attempt < MAX_RETRIES) {
            return true;
        }
        tally.failed(phase, type, error);
        return false;
    }

    /** Frameworks wrap the driver's exception in their own. */
    private static @Nullable SQLException sqlCause(Throwable error) {
        Throwable cause = error;
        for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++, cause = cause.getCause()) {
            if (cause instanceof SQLException sql) {
                return sql;
            }
        }
        return null;
    }

    Tally tally() {
        return tally;
    }

    Optional<Session<S>> session() {
        return Optional.ofNullable(session);
    }
}
