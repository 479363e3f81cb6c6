package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;

/** The sessions of a server, the lock that one of them holds for a run, and the process that serves them. */
public interface SessionControl {
    /**
     * What the server says of its own process. The paths are those of its machine.
     *
     * @param programs the names that its program may have
     * @param pid a process of this machine that may be the server, from an engine that tells no host and no pid file
     */
    record ServerProcess(
            String host,
            String pidFile,
            String dataDirectory,
            Duration uptime,
            List<String> programs,
            OptionalLong pid) {
        public ServerProcess(
                String host, String pidFile, String dataDirectory, Duration uptime, List<String> programs) {
            this(host, pidFile, dataDirectory, uptime, programs, OptionalLong.empty());
        }
    }

    long id(Connection connection) throws SQLException;

    /** The sessions that the account can see, by id. */
    Map<Long, Presence> list(Connection connection) throws SQLException;

    /** Ends another session of the same account, and its statement. A session that is already gone is no error. */
    void kill(Connection connection, long sessionId) throws SQLException;

    /** Leaves the session outside a transaction. */
    Whereabouts whereabouts(Connection connection) throws SQLException;

    ServerProcess process(Connection connection) throws SQLException;

    /**
     * Takes the database's advisory lock for as long as the connection stays open.
     *
     * @param run the lock is shared between connections that give the same value
     * @return the session that holds it for another run, or nothing if this run has it
     */
    OptionalLong lock(Connection connection, UUID run) throws SQLException;

    /** The session that holds the lock for this run. */
    OptionalLong lockHolder(Connection connection, UUID run) throws SQLException;

    /** Frees the lock, if this connection holds it. */
    void unlock(Connection connection, UUID run) throws SQLException;

    /** Refuses a pooler that lets connections share sessions. The connection is in autocommit. */
    default void requireOwn(Connection connection, DatabaseSource.Opener another) throws SQLException {}

    /** How often an idle connection is pinged, so that no proxy closes it. */
    default Duration pingInterval() {
        return Duration.ofSeconds(2);
    }
}
