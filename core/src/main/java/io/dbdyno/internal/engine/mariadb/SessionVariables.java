package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.Resources;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;

/** A session's variables, each as the SQL that sets it. */
record SessionVariables(Map<String, String> literals) {
    private static final String QUERY = Resources.text(SessionVariables.class, "session.sql");

    static SessionVariables of(Connection connection) throws SQLException {
        return new SessionVariables(Queries.pairs(connection, QUERY));
    }

    /** Sets back those that have changed. Resetting the connection would also undo what its pool set up. */
    void restore(Connection connection) throws SQLException {
        Map<String, String> now = of(connection).literals;
        String changes = literals.entrySet().stream()
                .filter(variable -> !variable.getValue().equals(now.get(variable.getKey())))
                .map(variable -> "SESSION " + variable.getKey() + " = "
                        + variable.getValue().replaceFirst("^X'", "_utf8 X'"))
                .collect(Collectors.joining(", "));
        if (!changes.isEmpty()) {
            Queries.execute(connection, "SET " + changes);
        }
    }
}
