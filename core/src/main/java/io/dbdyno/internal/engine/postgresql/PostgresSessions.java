package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.DatabaseSource;
import io.dbdyno.internal.engine.Presence;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.SessionControl;
import io.dbdyno.internal.engine.Whereabouts;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;

/** The sessions of a PostgreSQL server. */
final class PostgresSessions implements SessionControl {
    private static final int LOCK_ATTEMPTS = 10;

    private static final Duration START_TOLERANCE = Duration.ofSeconds(5);

    /** "dbdyno" in ASCII. Advisory locks belong to one database. */
    private static final long LOCK = 0x6462_6479_6e6fL;

    @Override
    public long id(Connection connection) throws SQLException {
        return Long.parseLong(Queries.value(connection, "SELECT pg_backend_pid()"));
    }

    @Override
    public Map<Long, Presence> list(Connection connection) throws SQLException {
        return Presence.of(PostgresEngine.rows(connection, "sessions.sql"));
    }

    @Override
    public void kill(Connection connection, long sessionId) throws SQLException {
        Queries.execute(connection, "SELECT pg_terminate_backend(" + sessionId + ")");
    }

    @Override
    public Whereabouts whereabouts(Connection connection) throws SQLException {
        List<String> row =
                PostgresCounters.aside(connection, Resources.text(PostgresSessions.class, "whereabouts.sql"));
        List<String> cluster = row.get(5).equals("t")
                ? PostgresCounters.aside(connection, "SELECT system_identifier FROM pg_control_system()")
                : List.of();
        return new Whereabouts(row.get(0), row.get(1), row.get(2) + cluster, row.get(3), Long.parseLong(row.get(4)));
    }

    @Override
    public void requireOwn(Connection connection, DatabaseSource.Opener another) throws SQLException {
        if (Pooler.carries(connection)) {
            Pooler.requireSessions(connection, another);
        }
    }

    /** Seldom, since the server counts a ping as a transaction. */
    @Override
    public Duration pingInterval() {
        return Duration.ofSeconds(25);
    }

    /** The server names neither its machine nor its process, but is the parent of this session's, if that is here. */
    @Override
    public ServerProcess process(Connection connection) throws SQLException {
        List<String> row = PostgresEngine.rows(connection, "process.sql").get(0);
        Instant connected = Instant.now().minusMillis(Long.parseLong(row.get(1)));
        OptionalLong pid = ProcessHandle.of(Long.parseLong(row.get(0)))
                .filter(session -> session.info()
                        .startInstant()
                        .filter(start ->
                                Duration.between(start, connected).abs().compareTo(START_TOLERANCE) <= 0)
                        .isPresent())
                .flatMap(ProcessHandle::parent)
                .stream()
                .mapToLong(ProcessHandle::pid)
                .findFirst();
        return new ServerProcess(
                "",
                "",
                row.get(3).isEmpty() ? "/proc/" + pid.orElse(0) + "/cwd" : row.get(3),
                Duration.ofMillis(Long.parseLong(row.get(2))),
                List.of("postgres", "postmaster"),
                pid);
    }

    @Override
    public OptionalLong lock(Connection connection, UUID run) throws SQLException {
        if (lockHolder(connection, run).isPresent()) {
            return OptionalLong.empty();
        }
        // The wait lets the server notice that a run was killed a moment ago.
        for (int attempt = 1; !tryLock(connection, LOCK); attempt++) {
            if (attempt == LOCK_ATTEMPTS) {
                return OptionalLong.of(holder(connection, LOCK).orElse(0));
            }
            Queries.execute(connection, "SELECT pg_sleep(0.1)");
        }
        tryLock(connection, run.getLeastSignificantBits());
        // The connection now idles for the whole experiment.
        Queries.execute(connection, "SET idle_session_timeout = 0");
        return OptionalLong.empty();
    }

    @Override
    public OptionalLong lockHolder(Connection connection, UUID run) throws SQLException {
        return holder(connection, run.getLeastSignificantBits());
    }

    private static boolean tryLock(Connection connection, long key) throws SQLException {
        return Queries.value(connection, "SELECT pg_try_advisory_lock(" + key + ")::int")
                .equals("1");
    }

    private static OptionalLong holder(Connection connection, long key) throws SQLException {
        return PostgresEngine.rows(connection, "holder.sql", Long.toString(key)).stream()
                .mapToLong(row -> Long.parseLong(row.get(0)))
                .findFirst();
    }

    @Override
    public void unlock(Connection connection, UUID run) throws SQLException {
        long session = id(connection);
        for (long key : List.of(run.getLeastSignificantBits(), LOCK)) {
            // The server logs a warning for a lock that the session does not hold.
            if (holder(connection, key).equals(OptionalLong.of(session))) {
                Queries.execute(connection, "SELECT pg_advisory_unlock(" + key + ")");
            }
        }
    }
}
