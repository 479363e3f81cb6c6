package io.dbdyno.internal.engine.mariadb;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A limit on connections.
 *
 * @param holder who has the limit, for a message
 * @param open connections that count against it now
 */
record ConnectionLimit(String holder, String setting, long allowed, long open) {
    /** The server's limit and, if it has one, the account's. */
    static List<ConnectionLimit> read(Connection connection) throws SQLException {
        List<String> limits = Queries.rows(connection, "SELECT @@max_connections, @@session.max_user_connections")
                .get(0);
        String open = Queries.rows(connection, "SHOW GLOBAL STATUS LIKE 'Threads_connected'")
                .get(0)
                .get(1);
        List<ConnectionLimit> all = new ArrayList<>();
        all.add(new ConnectionLimit(
                "the server allows", "max_connections", Long.parseLong(limits.get(0)), Long.parseLong(open)));
        if (Long.parseLong(limits.get(1)) > 0) {
            String own = Queries.value(
                    connection,
                    "SELECT COUNT(*) FROM information_schema.processlist WHERE user = SUBSTRING_INDEX(USER(), '@', 1)");
            all.add(new ConnectionLimit(
                    "the account may have",
                    "max_user_connections",
                    Long.parseLong(limits.get(1)),
                    Long.parseLong(own)));
        }
        return all;
    }

    /** The refusal, if this many more do not fit once the connection that asked has closed. */
    Optional<String> refusal(int users, int connections) {
        long others = open - 1;
        long needed = others + connections;
        if (needed <= allowed) {
            return Optional.empty();
        }
        long fitting = users - (needed - allowed);
        return Optional.of((users == 1 ? "1 user needs " : users + " users need ") + needed + " connections"
                + (others > 1 ? ", counting " + others + " that are open" : "") + ", but " + holder + " " + allowed
                + " (" + setting + ").\nRaise it" + (fitting > 0 ? ", or run with --users " + fitting : "") + ".");
    }
}
