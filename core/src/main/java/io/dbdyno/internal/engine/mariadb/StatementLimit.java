package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.Room;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** The server's limit on prepared statements. Beyond it the driver quietly sends text, which would be another benchmark. */
final class StatementLimit {
    private StatementLimit() {}

    static Optional<String> refusal(Connection connection, int connections, int each) throws SQLException {
        long allowed = allowed(connection);
        long others = held(connection);
        long needed = (long) connections * each + others;
        if (needed <= allowed) {
            return Optional.empty();
        }
        long fitting = (allowed - others) / each;
        return Optional.of((connections == 1 ? "1 connection needs " : connections + " connections need ") + needed
                + " prepared statements (" + each + " each"
                + (others > 0 ? ", and " + others + " that others hold" : "") + "), but the server allows " + allowed
                + " (max_prepared_stmt_count).\nRaise it, on a managed server with --set server.max_prepared_stmt_count="
                + needed + (fitting > 0 ? ", or run with --users " + fitting : "") + ".");
    }

    static Room room(Connection connection, int each) throws SQLException {
        long allowed = allowed(connection);
        return new Room(
                (allowed - held(connection)) / each,
                "the server allows " + allowed + " prepared statements (max_prepared_stmt_count)");
    }

    private static long allowed(Connection connection) throws SQLException {
        return Long.parseLong(Queries.value(connection, "SELECT @@global.max_prepared_stmt_count"));
    }

    private static long held(Connection connection) throws SQLException {
        return Long.parseLong(Queries.pairs(connection, "SHOW GLOBAL STATUS LIKE 'Prepared_stmt_count'")
                .getOrDefault("Prepared_stmt_count", "0"));
    }
}
