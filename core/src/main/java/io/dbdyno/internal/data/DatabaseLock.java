package io.dbdyno.internal.data;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.OptionalLong;
import java.util.UUID;

/** Keeps other runs out of a database. The server holds it for a connection, so it ends with the process. */
public final class DatabaseLock implements AutoCloseable {
    private static final int PING_SECONDS = 5;

    private final Database database;
    private final UUID run;
    private Connection connection;

    /** Takes the lock, or refuses. One run may reach a database by several URLs, and shares the lock between them. */
    public DatabaseLock(Database database, UUID run) {
        this.database = database;
        this.run = run;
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
                close();
                connection = database.connect();
            }
            OptionalLong holder = database.engine().catalog(connection).lock(run);
            if (holder.isPresent()) {
                throw new DbdynoException("Another run of dbdyno is using " + database.describe() + " (connection "
                        + holder.getAsLong() + ").\nWait until it ends, or use another database.");
            }
        } catch (SQLException e) {
            throw database.explain(e);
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
