package io.dbdyno.internal.engine;

import io.dbdyno.DbdynoException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;

/** Holds what a trial needs against a server's limits. */
record LimitCheck(ServerLimits limits, Connection connection) {
    private static final Duration LINGERING = Duration.ofMillis(250);

    @FunctionalInterface
    private interface Look<T> {
        T take() throws SQLException;
    }

    void requireConnections(int users, int connections) throws SQLException {
        require(() -> limits.connections(connection).flatMap(limit -> limit.refusal(users, connections)));
    }

    void requireStatements(int connections, int each) throws SQLException {
        require(() -> limits.preparedStatements(connection).flatMap(limit -> limit.refusal(connections, each)));
    }

    Room room(int wanted, int statementsEach) throws SQLException {
        return twice(() -> room(statementsEach), room -> room.connections() >= wanted);
    }

    private Room room(int statementsEach) throws SQLException {
        Room room = limits.connections(connection)
                .map(ConnectionLimit::room)
                .orElse(new Room(Integer.MAX_VALUE, "no limit is known"));
        return statementsEach == 0
                ? room
                : limits.preparedStatements(connection)
                        .map(limit -> room.orLess(limit.room(statementsEach)))
                        .orElse(room);
    }

    private static void require(Look<Optional<String>> refusal) throws SQLException {
        twice(refusal, Optional::isEmpty).ifPresent(reason -> {
            throw new DbdynoException(reason);
        });
    }

    /** A server counts a connection and its statements for a moment after it has closed. */
    private static <T> T twice(Look<T> look, Predicate<T> enough) throws SQLException {
        T first = look.take();
        if (enough.test(first)) {
            return first;
        }
        LockSupport.parkNanos(LINGERING.toNanos());
        return look.take();
    }
}
