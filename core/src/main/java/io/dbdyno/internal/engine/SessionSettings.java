package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** Reads and changes the settings of a session. By default there are none. */
public interface SessionSettings {
    /** By name, in a form that differs once a statement has changed one. */
    default Map<String, String> read(Connection connection) throws SQLException {
        return Map.of();
    }

    /** Notes them, and gives what sets them back. */
    default Undo remember(Connection connection) throws SQLException {
        return () -> {};
    }

    /** Puts a session back as it was. */
    @FunctionalInterface
    interface Undo {
        void run() throws SQLException;
    }

    /**
     * Frees a new session of the server's settings that would stop a benchmark or falsify it, such as timeouts and limits on rows.
     *
     * @param chosen the URL's own settings for sessions, which stay
     * @return the server's values of those that were changed and could have shown in the figures
     */
    default Map<String, String> settle(Connection connection, String chosen) throws SQLException {
        return Map.of();
    }

    /** Makes a session read SQL as a stock server does. For bundled SQL only: a user's is written for that user's server. */
    default void usePlainSql(Connection connection) throws SQLException {}

    /** Waits until a cluster's node has applied what was committed on the others, so that the next read sees it. */
    default void catchUp(Connection connection) throws SQLException {}
}
