package io.dbdyno.internal.engine;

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

    public Room room() {
        return new Room(
                allowed - open - Math.min(MOST_LEFT_FREE, 1 + allowed / 10),
                holder + " " + allowed + " connections (" + setting + ")");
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
