package io.dbdyno.internal.engine.postgresql;

import static java.util.Objects.requireNonNull;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.BoundedCall;
import io.dbdyno.internal.engine.DatabaseSource;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;

/** A connection pooler, such as PgBouncer, that may stand in front of one database. */
final class Pooler {
    /** The SQLSTATE of a pool that has no place left, although its server is up. */
    static final String FULL = "08004";

    static final String ENLARGE = "Raise the pooler's pool size (pool_size and max_client_conn in PgBouncer)";

    private static final Duration PATIENCE = Duration.ofSeconds(4);

    /** Linux gives no higher one. A pooler greets its clients with a random number instead. */
    private static final int HIGHEST_PID = 1 << 22;

    /** Whose turn it is to ask. Uneven, so that a pool that hands out its sessions in rotation cannot keep step. */
    private static final String TURNS = "aabbabaaabbbabab";

    private final Set<Connection> open = ConcurrentHashMap.newKeySet();
    private volatile boolean found;

    /** Whether a connection has passed through one. */
    boolean found() {
        return found;
    }

    /** The connection, once it is known to have a session of its own. Before that, nothing is set or prepared. */
    Connection admit(Connection connection, DatabaseSource.Opener another) throws SQLException {
        try {
            if (!carries(connection)) {
                return connection;
            }
            if (!found) {
                requireSessions(connection, another);
                found = true;
            }
            open.add(connection);
            return tidiedOnClose(connection);
        } catch (SQLException | RuntimeException e) {
            try (connection) {
                // With no session of ours on the server, a full pool cannot be told from a server that is down.
                if (e instanceof Unserved && !open.isEmpty()) {
                    throw new SQLException(e.getMessage(), FULL, e);
                }
                throw e;
            }
        }
    }

    /** Whether the session that answers is not the one that greeted the driver. */
    static boolean carries(Connection connection) throws SQLException {
        int greeted = connection.unwrap(PGConnection.class).getBackendPID();
        return greeted != (greeted > 0 && greeted <= HIGHEST_PID ? session(connection) : sessionSoon(connection));
    }

    /** Refuses a pooler that moves a connection from session to session, or gives two connections the same. */
    static void requireSessions(Connection one, DatabaseSource.Opener another) throws SQLException {
        Set<Integer> first = new HashSet<>();
        Set<Integer> second = new HashSet<>();
        try (Connection other = another.open()) {
            other.setAutoCommit(true);
            for (int turn = 0; turn < TURNS.length(); turn++) {
                boolean ofFirst = TURNS.charAt(turn) == 'a';
                (ofFirst ? first : second).add(sessionSoon(ofFirst ? one : other));
            }
        } catch (SQLException e) {
            if (!isFull(e)) {
                throw e;
            }
            throw new BadInputException(
                    "The connection pooler has no place for a second connection.\n" + ENLARGE
                            + " to one for each user and two more, or connect to the server itself.",
                    e);
        }
        if (first.size() > 1 || second.size() > 1 || first.equals(second)) {
            throw new BadInputException(
                    "A connection pooler in transaction or statement mode stands in front of the server, so isolation"
                            + " levels, settings and locks would not stay with their connections.\n"
                            + "Use a pool with pool_mode=session, or connect to the server itself.");
        }
    }

    /** Whether a pooler had no place for a client. */
    static boolean isFull(SQLException error) {
        return error instanceof Unserved
                || error.getCause() instanceof Unserved
                || String.valueOf(error.getMessage()).contains("no more connections allowed");
    }

    /** PgBouncer gives all its refusals of a login one SQLSTATE, that of a broken connection. */
    static SQLException translate(SQLException error) {
        String said = String.valueOf(error.getMessage());
        String state = isFull(error) ? FULL : said.contains("authentication failed") ? "28P01" : null;
        return state != null && PostgresErrors.state(error).equals("08P01")
                ? new SQLException(said, state, error)
                : error;
    }

    /** A full pool lets a client log in, and then keeps it waiting for minutes. */
    private static int sessionSoon(Connection connection) throws SQLException {
        try {
            return soon(connection, () -> session(connection));
        } catch (SQLTimeoutException e) {
            throw new Unserved(e);
        }
    }

    private static int session(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            // A prepared statement would stay on a session that others share.
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
            ResultSet answer = statement.executeQuery("SELECT pg_catalog.pg_backend_pid()");
            answer.next();
            return answer.getInt(1);
        }
    }

    private Connection tidiedOnClose(Connection connection) {
        return (Connection) Proxy.newProxyInstance(
                Pooler.class.getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, arguments) -> {
                    String name = method.getName();
                    if (name.equals("equals")) {
                        return proxy == arguments[0];
                    }
                    if (name.equals("abort")) {
                        open.remove(connection);
                    } else if (name.equals("close") && open.remove(connection)) {
                        tidy(connection);
                    }
                    try {
                        return method.invoke(connection, arguments);
                    } catch (InvocationTargetException e) {
                        throw requireNonNull(e.getCause());
                    }
                });
    }

    /**
     * Does what the end of a session would. A pooler need not reset it, and its last counts would reach the server's
     * totals up to ten seconds later, in the middle of the next trial.
     */
    private static void tidy(Connection connection) {
        try {
            soon(connection, () -> {
                if (!connection.getAutoCommit()) {
                    connection.rollback();
                    connection.setAutoCommit(true);
                }
                try (Statement statement = connection.createStatement()) {
                    statement.unwrap(PGStatement.class).setPrepareThreshold(0);
                    statement.execute("DISCARD ALL");
                    return statement.execute("SELECT pg_catalog.pg_stat_force_next_flush()");
                }
            });
        } catch (SQLException e) {
            // A pooler ends a session that is left in a transaction or a statement.
        }
    }

    /** Also on a thread that has been interrupted. */
    private static <T> T soon(Connection connection, Callable<T> work) throws SQLException {
        boolean interrupted = Thread.interrupted();
        try {
            return BoundedCall.call(PATIENCE, work);
        } catch (SQLTimeoutException e) {
            connection.abort(Runnable::run);
            throw e;
        } catch (InterruptedException e) {
            interrupted = true;
            connection.abort(Runnable::run);
            throw new SQLException("interrupted", e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** The pooler took the login, but found it no session. */
    private static final class Unserved extends SQLTimeoutException {
        private static final long serialVersionUID = 1;

        Unserved(Throwable cause) {
            super("the connection pooler had no free session for " + Units.format(PATIENCE), "08001", cause);
        }
    }
}
