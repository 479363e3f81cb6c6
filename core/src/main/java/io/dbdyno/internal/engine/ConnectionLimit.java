package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A limit on connections.
 *
 * @param holder who has the limit, for a message
 * @param open connections that count against it now
 */
public record ConnectionLimit(String holder, String setting, long allowed, long open) {
    /** The connection that asks, and the one that holds the database's lock. */
    private static final int OUR_OWN = 2;

    /** For other clients, and for the connection that cancels statements. */
    private static final int MOST_LEFT_FREE = 10;

    /** The refusal by the tightest limit. */
    public static Optional<String> refusal(Connection connection, int users, int connections) throws SQLException {
        return tightest(connection).refusal(users, connections);
    }

    public static ConnectionLimit tightest(Connection connection) throws SQLException {
        return Collections.min(read(connection), Comparator.comparingLong(limit -> limit.allowed - limit.open));
    }

    public Room room() {
        return new Room(
                allowed - open - Math.min(MOST_LEFT_FREE, 1 + allowed / 10),
                holder + " " + allowed + " connections (" + setting + ")");
    }

    /** The server's limit and, if it has one, the account's. */
    private static List<ConnectionLimit> read(Connection connection) throws SQLException {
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

    /** The refusal, if this many more do not fit beside those that are open. */
    public Optional<String> refusal(int users, int connections) {
        long others = open - OUR_OWN;
        long needed = open + connections;
        if (needed <= allowed) {
            return Optional.empty();
        }
        long fitting = users - (needed - allowed);
        return Optional.of((users == 1 ? "1 user needs " : users + " users need ") + needed + " connections"
                + (others > 0 ? ", counting " + others + " that others have open" : "") + ", but " + holder + " "
                + allowed
                + " (" + setting + ").\nRaise it" + (fitting > 0 ? ", or run with --users " + fitting : "") + ".");
    }
}
