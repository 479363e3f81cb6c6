package io.dbdyno.internal.engine;

/**
 * How many more connections may be opened for users.
 *
 * @param limit what allows no more, such as {@code max_connections is 151}
 */
public record Room(long connections, String limit) {
    public Room orLess(Room other) {
        return other.connections < connections ? other : this;
    }
}
