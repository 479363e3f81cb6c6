package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;

/** Ends connections, whatever state they and their server are in. */
final class Sessions {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private Sessions() {}

    /** Cancels busy sessions, by id, from both ends. It is done on the side, since a frozen server answers no login. */
    static void end(Database database, Map<Long, Connection> sessions) {
        aside(() -> {
            try (Connection killer = database.connect()) {
                for (long id : sessions.keySet()) {
                    database.engine().kill(killer, id);
                }
            } catch (SQLException e) {
                // The server is gone or full; closing our end, below, is what is left.
            }
        });
        aside(() -> sessions.values().forEach(connection -> {
            try {
                connection.abort(Runnable::run);
            } catch (SQLException e) {
                // Already closed.
            }
        }));
    }

    static void close(Connection connection) {
        try {
            connection.close();
        } catch (SQLException e) {
            // A broken connection is as good as closed.
        }
    }

    private static void aside(Runnable task) {
        boolean interrupted = Thread.interrupted();
        Thread thread = new Thread(task, "dbdyno-cancel");
        thread.setDaemon(true);
        thread.start();
        try {
            thread.join(PATIENCE.toMillis());
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
