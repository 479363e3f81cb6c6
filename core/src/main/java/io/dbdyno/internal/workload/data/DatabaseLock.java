package io.dbdyno.internal.workload.data;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SessionControl;
import io.dbdyno.internal.engine.SessionList;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps other runs out of a database, if its engine has sessions. The server holds it for a connection, so it ends with the process. */
public final class DatabaseLock implements AutoCloseable {
    private static final int PING_SECONDS = 5;

    private final ServerDatabase database;
    private final @Nullable SessionControl sessions;
    private final UUID run;
    private final Thread keeper = Daemons.thread("dbdyno-lock", this::keep);
    private Connection connection;
    private SessionList session;
    private long sessionId;
    private boolean enrolled;
    private boolean held;

    /** Takes the lock, or refuses. One run may reach a database by several URLs, and shares the lock between them. */
    public DatabaseLock(ServerDatabase database, UUID run) {
        this.database = database;
        this.sessions = database.engine().sessions().orElse(null);
        this.run = run;
        this.session = new SessionList(database.engine());
        try {
            connection = database.connect();
        } catch (SQLException e) {
            throw database.explain(e);
        }
        try {
            renew();
        } catch (RuntimeException e) {
            release();
            throw e;
        }

        keeper.start();
    }

    /** Takes the lock again if it was lost, as it is when the server restarts or a proxy closes its connection. */
    public synchronized void renew() {
        held = false;
        try {
            if (!connection.isValid(PING_SECONDS)) {
                enrolled = false;
                release();
                connection = database.connect();
            }
            if (sessions == null) {
                return;
            }
            if (!enrolled) {
                // If the network fell silent, the old session still has the lock, and would keep it after this run.
                // If it has not, a pooler may have lent it to a stranger.
                if (!session.isEmpty() && sessions.lockHolder(connection, run).equals(OptionalLong.of(sessionId))) {
                    session.dismiss(connection, Duration.ofSeconds(PING_SECONDS));
                }
                sessionId = sessions.id(connection);
                session = new SessionList(database.engine());
                session.enrol(connection, List.of(sessionId));
                enrolled = true;
            }
            OptionalLong holder = sessions.lock(connection, run);
            if (holder.isPresent()) {
                throw new DbdynoException("Another run of dbdyno is using " + database.describe() + " (connection "
                        + holder.getAsLong() + ").\nWait until it ends, or use another database.");
            }
            held = true;
        } catch (SQLException e) {
            throw database.explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DbdynoException("Interrupted while taking the lock on " + database.describe() + ".", e);
        }
    }

    private void keep() {
        try {
            while (sessions != null) {
                Thread.sleep(sessions.pingInterval().toMillis());
                ping();
            }
        } catch (InterruptedException e) {
            // The lock has been closed.
        }
    }

    private synchronized void ping() {
        try {
            if (!keeper.isInterrupted() && !(held && connection.isValid(PING_SECONDS))) {
                renew();
            }
        } catch (SQLException | DbdynoException e) {
            // The next trial renews it too, and then says why it cannot.
        }
    }

    @Override
    public void close() {
        keeper.interrupt();
        release();
        try {
            keeper.join(TimeUnit.SECONDS.toMillis(1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void release() {
        // A pool keeps the session, and would keep the lock with it.
        try (Connection last = connection) {
            if (sessions != null && last.isValid(PING_SECONDS)) {
                sessions.unlock(last, run);
            }
        } catch (SQLException ignored) {
            // A connection that cannot be closed is broken, and the server has freed its lock.
        }
    }
}
