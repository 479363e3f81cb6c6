package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.Catalog;
import io.dbdyno.internal.engine.ConnectionLimit;
import io.dbdyno.internal.engine.Counters;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.OptionCheck;
import io.dbdyno.internal.engine.Presence;
import io.dbdyno.internal.engine.Protocol;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.Room;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.Whereabouts;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.model.TimeSpent;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.mariadb.jdbc.ServerPreparedStatement;

/** MariaDB, and all that MySQL has in common with it. It has no state. */
public class MariadbEngine implements Engine {
    private static final int UNKNOWN_DATABASE = 1049;
    private static final int UNKNOWN_THREAD = 1094;
    /** Record changed since it was read; lock wait timeout; deadlock. */
    private static final Set<Integer> CONFLICTS = Set.of(1020, 1205, 1213);
    /** Server shutting down; connection aborted; connection killed. */
    private static final Set<Integer> LOST = Set.of(1053, 1152, 1927);

    /** The disk is full; the table is full. */
    private static final Set<Integer> FULL = Set.of(1021, 1114);

    @Override
    public String name() {
        return "mariadb";
    }

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:mariadb:");
    }

    @Override
    public ServerDatabase open(Endpoint endpoint, boolean create) {
        // As in HammerDB: the character set decides the size of rows and the cost of comparing names.
        return open(endpoint, create, "latin1");
    }

    @Override
    public ServerDatabase openForAnyText(Endpoint endpoint) {
        return open(endpoint, true, "utf8mb4");
    }

    private ServerDatabase open(Endpoint endpoint, boolean create, String characterSet) {
        MariadbDatabase database = new MariadbDatabase(this, endpoint);
        try {
            return new MariadbDatabase(logIn(database, create, characterSet), endpoint);
        } catch (SQLException e) {
            throw database.explain(e);
        }
    }

    @Override
    public Engine recognise(Connection connection) throws SQLException {
        // Only MariaDB runs this comment. A version's text can be set to anything.
        String name = Queries.value(connection, "SELECT 0 /*M! + 1 */").equals("1") ? "mariadb" : "mysql";
        DatabaseMetaData server = connection.getMetaData();
        if (name.equals("mysql") && server.getDatabaseMajorVersion() < 8) {
            throw new DbdynoException(
                    "The server is MySQL " + server.getDatabaseProductVersion() + ".\nUse MySQL 8.0 or later.");
        }
        return name.equals(name()) ? this : Names.pick("engine", name, Services.all(Engine.class), Engine::name);
    }

    private Engine logIn(MariadbDatabase database, boolean create, String characterSet) throws SQLException {
        try (Connection connection = database.connect()) {
            return recognise(connection);
        } catch (SQLException e) {
            if (!create || e.getErrorCode() != UNKNOWN_DATABASE) {
                throw e;
            }
            try (Connection server = database.connectToServer()) {
                requireWritable(server);
                Queries.execute(
                        server,
                        "CREATE DATABASE IF NOT EXISTS " + quote(database.name()) + " CHARACTER SET " + characterSet);
                return recognise(server);
            }
        }
    }

    @Override
    public String locate(String url) {
        return MariadbUrl.parse(url).describe();
    }

    @Override
    public boolean hasUrlOption(String name) {
        return MariadbUrl.hasOption(name);
    }

    @Override
    public Catalog catalog(Connection connection) {
        return new MariadbCatalog(this, connection);
    }

    @Override
    public ErrorKind classify(SQLException error) {
        if (CONFLICTS.contains(error.getErrorCode())) {
            return ErrorKind.CONFLICT;
        }
        String state = Objects.requireNonNullElse(error.getSQLState(), "");
        return LOST.contains(error.getErrorCode()) || state.startsWith("08")
                ? ErrorKind.CONNECTION_LOST
                : ErrorKind.OTHER;
    }

    @Override
    public String errorCode(SQLException error) {
        return error.getErrorCode() > 0
                ? Integer.toString(error.getErrorCode())
                : Objects.requireNonNullElse(error.getSQLState(), "unknown");
    }

    @Override
    public String quote(String identifier) {
        return "`" + identifier.replace("`", "``") + "`";
    }

    @Override
    public void requireConnections(Connection connection, int users, int connections) throws SQLException {
        if (ConnectionLimit.refusal(connection, users, connections).isEmpty()) {
            return;
        }
        // The server counts a connection for a moment after it has closed.
        Queries.execute(connection, "DO SLEEP(0.25)");
        Optional<String> refusal = ConnectionLimit.refusal(connection, users, connections);
        if (refusal.isPresent()) {
            throw new DbdynoException(refusal.get());
        }
    }

    @Override
    public Room room(Connection connection, int statementsEach) throws SQLException {
        Room room = ConnectionLimit.tightest(connection).room();
        return statementsEach == 0 ? room : room.orLess(StatementLimit.room(connection, statementsEach));
    }

    @Override
    public void requirePreparedStatements(Connection connection, int connections, int each) throws SQLException {
        if (StatementLimit.refusal(connection, connections, each).isEmpty()) {
            return;
        }
        // Likewise a closed connection's statements.
        Queries.execute(connection, "DO SLEEP(0.25)");
        Optional<String> refusal = StatementLimit.refusal(connection, connections, each);
        if (refusal.isPresent()) {
            throw new DbdynoException(refusal.get());
        }
    }

    @Override
    public Reading read(Connection connection) throws SQLException {
        return ServerCounters.MARIADB.read(connection, Set.of(), 0);
    }

    @Override
    public Counters counters(Connection connection) throws SQLException {
        return StatusCounters.of(connection);
    }

    @Override
    public void catchUp(Connection connection) throws SQLException {
        MariadbSettings.catchUp(connection);
    }

    @Override
    public Whereabouts whereabouts(Connection connection) throws SQLException {
        Map<String, String> set = Queries.pairs(connection, Resources.text(MariadbEngine.class, "whereabouts.sql"));
        String host = set.get("hostname") + ":" + set.get("port");
        return new Whereabouts(
                host, set.getOrDefault("version", ""), set.toString(), set.toString(), sessionId(connection));
    }

    @Override
    public Map<String, String> describe(Connection connection) throws SQLException {
        DatabaseMetaData driver = connection.getMetaData();
        String cipher = Queries.pairs(connection, "SHOW SESSION STATUS LIKE 'Ssl_cipher'")
                .getOrDefault("Ssl_cipher", "");
        // The server shows a client's port only if it has one.
        String client = Queries.value(
                connection, "SELECT MAX(host) FROM information_schema.processlist WHERE id = CONNECTION_ID()");
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("server.version", Queries.value(connection, "SELECT VERSION()"));
        facts.put("driver", driver.getDriverName() + " " + driver.getDriverVersion());
        facts.put("transport", client.contains(":") ? "tcp" : "socket");
        facts.put("tls", cipher.isEmpty() ? "none" : cipher);
        return facts;
    }

    @Override
    public String hostName(Connection connection) throws SQLException {
        return Queries.value(connection, "SELECT @@hostname");
    }

    @Override
    public TimeSpent timeSpent(Connection connection) throws SQLException {
        return PerformanceSchema.read(connection);
    }

    @Override
    public Map<String, String> options(Connection connection) throws SQLException {
        return Queries.pairs(connection, "SHOW GLOBAL VARIABLES");
    }

    @Override
    public OptionCheck optionCheck() {
        return new MariadbOptionCheck();
    }

    @Override
    public Map<String, String> sessionSettings(Connection connection) throws SQLException {
        return Queries.pairs(connection, Resources.text(MariadbEngine.class, "session.sql"));
    }

    @Override
    public List<String> unanalysed(Connection connection) throws SQLException {
        return MariadbStatistics.missing(this, connection);
    }

    @Override
    public Undo remember(Connection connection) throws SQLException {
        SessionVariables before = SessionVariables.of(connection, Resources.text(MariadbEngine.class, "session.sql"));
        return () -> before.restore(connection);
    }

    @Override
    public long sessionId(Connection connection) throws SQLException {
        return Long.parseLong(Queries.value(connection, "SELECT CONNECTION_ID()"));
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
    public BulkLoad bulkLoad(ServerDatabase database, Context context) throws SQLException {
        return MariadbBulkLoad.open(database, context);
    }

    @Override
    public boolean isLocal(String url) {
        return MariadbUrl.parse(url).local();
    }

    /** Waiting for the binary log costs a flush too. A build without InnoDB has no such variable. */
    @Override
    public Optional<Boolean> commitWaitsForFlush(Connection connection) throws SQLException {
        Map<String, String> set = Queries.pairs(
                connection,
                "SHOW GLOBAL VARIABLES WHERE variable_name IN ('innodb_flush_log_at_trx_commit', 'innodb_flush_method', 'log_bin', 'sync_binlog')");
        boolean binlog = "ON".equals(set.get("log_bin")) && "1".equals(set.get("sync_binlog"));
        return Optional.ofNullable(set.get("innodb_flush_log_at_trx_commit"))
                .map(mode -> binlog
                        || (Set.of("1", "3").contains(mode)
                                && !"nosync".equalsIgnoreCase(set.get("innodb_flush_method"))));
    }

    @Override
    public Map<String, String> settle(Connection connection, String chosen) throws SQLException {
        return MariadbSettings.settle(connection, chosen);
    }

    @Override
    public void usePlainSql(Connection connection) throws SQLException {
        MariadbSettings.usePlainSql(connection);
    }

    @Override
    public void requireWritable(Connection connection) throws SQLException {
        MariadbSettings.requireWritable(connection);
    }

    @Override
    public Optional<String> demandForPrimaryKeys(Connection connection) throws SQLException {
        return MariadbSettings.demandForPrimaryKeys(connection);
    }

    @Override
    public List<String> remarks(Map<String, String> options) {
        return MariadbSettings.remarks(options);
    }

    @Override
    public Map<Long, Presence> sessions(Connection connection) throws SQLException {
        return Presence.of(Queries.rows(connection, Resources.text(MariadbEngine.class, "sessions.sql")));
    }

    @Override
    public boolean isDiskFull(SQLException error) {
        return FULL.contains(error.getErrorCode())
                || String.valueOf(error.getMessage()).contains("No space left on device");
    }

    @Override
    public PreparedStatement prepare(String sql, Protocol protocol, Protocol.Preparing preparing) throws SQLException {
        if (protocol != Protocol.PREPARED) {
            // Connector/J's own way to exempt one statement from useServerPrepStmts, which applications have off.
            return preparing.prepare("/*client prepare*/" + sql);
        }
        PreparedStatement statement = preparing.prepare(sql);
        if (!statement.isWrapperFor(ServerPreparedStatement.class)) {
            statement.close();
            throw new BadInputException("Statements are to be prepared on the server, but these connections send text."
                    + "\nPut useServerPrepStmts=true in the URL.");
        }
        // The driver puts off preparing until it must.
        statement.getParameterMetaData();
        return statement;
    }
}
