package io.dbdyno.internal.engine;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.model.TimeSpent;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A database engine, found by {@code ServiceLoader}. */
public interface Engine {
    /** What an error means for the transaction that met it. */
    enum ErrorKind {
        /** A deadlock, lock timeout or the like: roll back and try again. */
        CONFLICT,
        CONNECTION_LOST,
        OTHER
    }

    /** Such as {@code mariadb}. */
    String name();

    /** The folder of a workload's SQL. MySQL runs MariaDB's. */
    default String dialect() {
        return name();
    }

    /** The engine that answers on a connection to a URL that this one accepts. MariaDB and MySQL share their URLs. */
    default Engine recognise(Connection connection) throws SQLException {
        return this;
    }

    boolean accepts(String url);

    /**
     * Logs in once, to prove that it can be done. Throws a {@code DbdynoException} with the cause and the fix if not.
     *
     * @param create whether to create the database if it is missing
     */
    ServerDatabase open(Endpoint endpoint, boolean create);

    /** Like {@link #open}, but a database that it creates holds any text, not only that of the bundled workloads. */
    default ServerDatabase openForAnyText(Endpoint endpoint) {
        return open(endpoint, true);
    }

    /** The database and server that a URL names, for a plan. Refuses a malformed URL, and touches no network. */
    String locate(String url);

    /** Whether a URL may have an option of this name. */
    boolean hasUrlOption(String name);

    Catalog catalog(Connection connection);

    ErrorKind classify(SQLException error);

    /** The code by which an error is counted, such as {@code 1213}. */
    String errorCode(SQLException error);

    String quote(String identifier);

    /** Refuses, naming the limit and the fix, if the server would not take this many more connections. */
    void requireConnections(Connection connection, int users, int connections) throws SQLException;

    /** For more connections that each keep so many statements prepared. A few are left for other clients. */
    Room room(Connection connection, int statementsEach) throws SQLException;

    /** Refuses, naming the limit and the fix, if the server would not prepare {@code each} statements on each connection. */
    default void requirePreparedStatements(Connection connection, int connections, int each) throws SQLException {}

    /** A statement that is sent in this way. Refuses if the connection's own options rule that out. */
    PreparedStatement prepare(String sql, Protocol protocol, Protocol.Preparing preparing) throws SQLException;

    /** The server's own counters and gauges, under the names in {@link Figures}. One cheap round trip. */
    Reading read(Connection connection) throws SQLException;

    /** Like {@link #read}, but without the figures that the server miscounts for this database's tables. */
    Counters counters(Connection connection) throws SQLException;

    /** Waits until a cluster's node has applied what was committed on the others, so that the next read sees it. */
    default void catchUp(Connection connection) throws SQLException {}

    /** Leaves the session outside a transaction. */
    Whereabouts whereabouts(Connection connection) throws SQLException;

    /** Facts that two results are compared on: {@code server.version}, {@code driver}, {@code transport}, {@code tls}. */
    Map<String, String> describe(Connection connection) throws SQLException;

    /** What the server calls its machine. */
    String hostName(Connection connection) throws SQLException;

    /** The server's totals by wait, and by statement on this database; none if it keeps none. Too slow to sample. */
    TimeSpent timeSpent(Connection connection) throws SQLException;

    /** The server's global options as they are in effect, by name. Some may be secrets. */
    Map<String, String> options(Connection connection) throws SQLException;

    OptionCheck optionCheck();

    /** A session's settings by name, in a form that differs once a statement has changed one. */
    Map<String, String> sessionSettings(Connection connection) throws SQLException;

    /** The database's tables of 100 rows or more of which the optimiser knows next to nothing. Reads few rows, or none. */
    List<String> unanalysed(Connection connection) throws SQLException;

    /** Notes a session's settings, and gives what sets them back. */
    Undo remember(Connection connection) throws SQLException;

    /** Puts a session back as it was. */
    @FunctionalInterface
    interface Undo {
        void run() throws SQLException;
    }

    /**
     * Frees a new session of the server's settings that would stop a benchmark or falsify it, such as timeouts and limits on rows.
     *
     * @param chosen the URL's own settings for sessions, which stay
     * @return the server's values of those that were changed and could have shown in the figures
     */
    Map<String, String> settle(Connection connection, String chosen) throws SQLException;

    /** Makes a session read SQL as a stock server does. For bundled SQL only: a user's is written for that user's server. */
    default void usePlainSql(Connection connection) throws SQLException {}

    /** Refuses, naming the setting, if the server is not to be written to or could not take a load. */
    void requireWritable(Connection connection) throws SQLException;

    /** The setting by which the server refuses a table that has no primary key. */
    default Optional<String> demandForPrimaryKeys(Connection connection) throws SQLException {
        return Optional.empty();
    }

    /** What a reader of the figures should know of these {@link #options}. */
    default List<String> remarks(Map<String, String> options) {
        return List.of();
    }

    long sessionId(Connection connection) throws SQLException;

    /** Refuses a pooler that lets connections share sessions. The connection is in autocommit. */
    default void requireOwnSession(Connection connection, Connector another) throws SQLException {}

    /** Opens a connection. */
    @FunctionalInterface
    interface Connector {
        Connection connect() throws SQLException;
    }

    /** How often an idle connection is pinged, so that no proxy closes it. */
    default Duration pingInterval() {
        return Duration.ofSeconds(2);
    }

    /** The sessions that the account can see, by id. */
    Map<Long, Presence> sessions(Connection connection) throws SQLException;

    /** Whether the error says that the server has no room for more data. */
    boolean isDiskFull(SQLException error);

    /** Whether the server or the network gave out, so that neither the statement nor its rows are to blame. */
    default boolean isOutage(SQLException error) {
        return error instanceof SQLTimeoutException
                || isDiskFull(error)
                || classify(error) == ErrorKind.CONNECTION_LOST;
    }

    /** Ends another session of the same account, and its statement. A session that is already gone is no error. */
    void kill(Connection connection, long sessionId) throws SQLException;

    /** The fastest way that this server allows to fill its tables. */
    BulkLoad bulkLoad(ServerDatabase database, Context context) throws SQLException;

    /** The engine for a URL. */
    static Engine of(String url) {
        return Services.all(Engine.class).stream()
                .filter(engine -> engine.accepts(url))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException(
                                "The URL is not one of a supported engine.\nWrite it as jdbc:mariadb://HOST:3306/DATABASE, or with jdbc:mysql: or jdbc:postgresql:."));
    }

    /** Whether the URL leads to whichever machine uses it, through loopback or a socket. */
    default boolean isLocal(String url) {
        return false;
    }

    /** Whether a commit waits until its log is flushed to disk, by the settings in effect; absent if that is not known. */
    Optional<Boolean> commitWaitsForFlush(Connection connection) throws SQLException;
}
