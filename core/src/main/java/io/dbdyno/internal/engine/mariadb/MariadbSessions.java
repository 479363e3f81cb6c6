package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Presence;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.SessionControl;
import io.dbdyno.internal.engine.Whereabouts;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;

/** The sessions of a MariaDB or MySQL server. */
final class MariadbSessions implements SessionControl {
    private static final int UNKNOWN_THREAD = 1094;

    @Override
    public long id(Connection connection) throws SQLException {
        return Long.parseLong(Queries.value(connection, "SELECT CONNECTION_ID()"));
    }

    @Override
    public Map<Long, Presence> list(Connection connection) throws SQLException {
        return Presence.of(Queries.rows(connection, Resources.text(MariadbSessions.class, "sessions.sql")));
    }

    @Override
    public void kill(Connection connection, long sessionId) throws SQLException {
        try {
            Queries.execute(connection, "KILL CONNECTION " + sessionId);
        } catch (SQLException e) {
            if (e.getErrorCode() != UNKNOWN_THREAD) {
                throw e;
            }
        }
    }

    @Override
    public Whereabouts whereabouts(Connection connection) throws SQLException {
        Map<String, String> set = Queries.pairs(connection, Resources.text(MariadbSessions.class, "whereabouts.sql"));
        String host = set.get("hostname") + ":" + set.get("port");
        return new Whereabouts(host, set.getOrDefault("version", ""), set.toString(), set.toString(), id(connection));
    }

    @Override
    public ServerProcess process(Connection connection) throws SQLException {
        List<String> row = Queries.rows(connection, "SELECT @@hostname, @@pid_file, @@datadir")
                .get(0);
        String uptime = Queries.rows(connection, "SHOW GLOBAL STATUS LIKE 'Uptime'")
                .get(0)
                .get(1);
        return new ServerProcess(
                row.get(0),
                row.get(1),
                row.get(2),
                Duration.ofSeconds(Long.parseLong(uptime)),
                List.of("mariadbd", "mysqld"));
    }

    @Override
    public OptionalLong lock(Connection connection, UUID run) throws SQLException {
        // Lock names are server-wide and short, so they hold a hash of the database's name.
        String database = Queries.value(connection, "SELECT DATABASE()");
        String lock = lockName(database);
        String proof = lockName(database + "/" + run);
        if (lockHolder(connection, run).isPresent()) {
            return OptionalLong.empty();
        }
        // The wait lets the server notice that a run was killed a moment ago.
        if (!Queries.value(connection, "SELECT GET_LOCK(" + lock + ", 1)").equals("1")) {
            return OptionalLong.of(
                    Long.parseLong(Queries.value(connection, "SELECT COALESCE(IS_USED_LOCK(" + lock + "), 0)")));
        }
        Queries.execute(connection, "DO GET_LOCK(" + proof + ", 0)");
        // The connection now idles for the whole experiment. This is the longest timeout that every platform takes.
        Queries.execute(connection, "SET SESSION wait_timeout = 2147483");
        return OptionalLong.empty();
    }

    @Override
    public OptionalLong lockHolder(Connection connection, UUID run) throws SQLException {
        String proof = lockName(Queries.value(connection, "SELECT DATABASE()") + "/" + run);
        String holder = Queries.value(connection, "SELECT IS_USED_LOCK(" + proof + ")");
        return holder.isEmpty() ? OptionalLong.empty() : OptionalLong.of(Long.parseLong(holder));
    }

    @Override
    public void unlock(Connection connection, UUID run) throws SQLException {
        String database = Queries.value(connection, "SELECT DATABASE()");
        Queries.execute(
                connection,
                "DO RELEASE_LOCK(" + lockName(database + "/" + run) + "), RELEASE_LOCK(" + lockName(database) + ")");
    }

    private static String lockName(String subject) {
        return "'dbdyno." + UUID.nameUUIDFromBytes(subject.getBytes(StandardCharsets.UTF_8)) + "'";
    }
}
