package io.dbdyno.internal.data;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.engine.Roster;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;

/** Keeps other runs out of a database. The server holds it for a connection, so it ends with the process. */
public final class DatabaseLock implements AutoCloseable {
    private static final int PING_SECONDS = 5;

    private final Database database;
    private final UUID run;
    private final Roster session;
    private Connection connection;
    private boolean enrolled;

    /** Takes the lock, or refuses. One run may reach a database by several URLs, and shares the lock between them. */
    public DatabaseLock(Database database, UUID run) {
        this.database = database;
        this.run = run;
        this.session = new Roster(database.engine());
        try {
            connection = database.connect();
        } catch (SQLException e) {
            throw database.explain(e);
        }
        try {
            renew();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Takes the lock again if it was lost, as it is when the server restarts. */
    public void renew() {
        try {
            if (!connection.isValid(PING_SECONDS)) {
                enrolled = false;
                close();
                connection = database.connect();
            }
            if (!enrolled) {
                // If the network fell silent, the old session still has the lock, and would keep it after this run.
                session.dismiss(connection, Duration.ofSeconds(PING_SECONDS));
                session.enrol(connection, List.of(database.engine().sessionId(connection)));
                enrolled = true;
            }
            OptionalLong holder = database.engine().catalog(connection).lock(run);
            if (holder.isPresent()) {
                throw new DbdynoException("Another run of dbdyno is using " + database.describe() + " (connection "
                        + holder.getAsLong() + ").\nWait until it ends, or use another database.");
            }
        } catch (SQLException e) {
            throw database.explain(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DbdynoException("Interrupted while taking the lock on " + database.describe() + ".", e);
        }
    }

    @Override
    public void close() {
        // A pool keeps the session, and would keep the lock with it.
        try (Connection held = connection) {
            if (held.isValid(PING_SECONDS)) {
                database.engine().catalog(held).unlock(run);
            }
        } catch (SQLException ignored) {
            // A connection that cannot be closed is broken, and the server has freed its lock.
        }
    }
}
