package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.workload.Driver;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** One connection, and the running of transactions on it: retries, timing and counting. */
final class Worker<U, S> {
    static final int MAX_RETRIES = 10;

    private final Driver<U, S> driver;
    private final Engine engine;
    private final Connection connection;
    private final S statements;
    private final Tally tally;
    private final TrialState state;
    private final long sessionId;

    Worker(Driver<U, S> driver, Engine engine, Connection connection, Tally tally, TrialState state)
            throws SQLException {
        this.driver = driver;
        this.engine = engine;
        this.connection = connection;
        this.sessionId = engine.sessionId(connection);
        this.statements = driver.prepare(connection);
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
                driver.execute(user, statements);
            } catch (Exception e) {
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
    private boolean recover(Exception error, int type, long start, int attempt) {
        Phase phase = state.phase();
        if (phase == Phase.OVER) {
            tally.unfinished(type, System.nanoTime() - start);
            return false;
        }
        Engine.ErrorKind kind = error instanceof SQLException sql ? engine.classify(sql) : Engine.ErrorKind.OTHER;
        tally.error(
                phase,
                type,
                error instanceof SQLException sql
                        ? engine.errorCode(sql)
                        : error.getClass().getSimpleName());
        if (kind == Engine.ErrorKind.CONNECTION_LOST || !rollBack()) {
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

    /** Sent as a statement, since a driver may skip or refuse {@code rollback()} for a transaction it did not begin. */
    private boolean rollBack() {
        try (Statement statement = connection.createStatement()) {
            statement.execute("ROLLBACK");
            return true;
        } catch (SQLException e) {
            return false;
        }
    }

    Tally tally() {
        return tally;
    }

    long sessionId() {
        return sessionId;
    }

    Connection connection() {
        return connection;
    }
}
