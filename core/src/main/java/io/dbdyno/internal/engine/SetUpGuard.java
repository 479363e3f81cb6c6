package io.dbdyno.internal.engine;

import java.sql.SQLException;
import java.util.List;

/** Has the server keep a set-up's statements, on one connection, from changing any table but the set-up's own. */
public interface SetUpGuard {
    /** Sends a statement. */
    @FunctionalInterface
    interface Sending {
        void run() throws SQLException;
    }

    /**
     * Runs the statement, unless it would change another table.
     *
     * @param bare the statement with its comments and strings blanked
     * @return nothing if it ran, or else tables of which it would have changed at least one. They are as they were
     */
    List<Reach.Named> run(String sql, String bare, Sending sending) throws SQLException;
}
