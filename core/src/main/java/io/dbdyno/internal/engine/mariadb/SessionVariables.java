package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.engine.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;

/**
 * A session's variables.
 *
 * @param query gives each one's name, and the SQL for its value
 */
public record SessionVariables(String query, Map<String, String> literals) {
    /** MySQL lists the server's variables among a session's, and someone may have changed one. */
    private static final Set<Integer> NOT_THE_SESSIONS = Set.of(1229, 1238);

    public static SessionVariables of(Connection connection, String query) throws SQLException {
        return new SessionVariables(query, Queries.pairs(connection, query));
    }

    /** Sets back those that have changed. Resetting the connection would also undo what its pool set up. */
    public void restore(Connection connection) throws SQLException {
        Map<String, String> now = Queries.pairs(connection, query);
        for (Map.Entry<String, String> variable : literals.entrySet()) {
            if (!variable.getValue().equals(now.get(variable.getKey()))) {
                set(connection, variable.getKey(), variable.getValue().replaceFirst("^X'", "_utf8 X'"));
            }
        }
    }

    private static void set(Connection connection, String name, String literal) throws SQLException {
        try {
            Queries.execute(connection, "SET SESSION " + name + " = " + literal);
        } catch (SQLException e) {
            if (!NOT_THE_SESSIONS.contains(e.getErrorCode())) {
                throw e;
            }
        }
    }
}
