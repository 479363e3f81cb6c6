package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Resources;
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
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.model.TimeSpent;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** PostgreSQL 15 or later. It has no state. */
public final class PostgresEngine implements Engine {
    public static final int OLDEST = 15;
    private static final String NO_DATABASE = "3D000";

    /** Serialization failure; deadlock; lock timeout. */
    private static final Set<String> CONFLICTS = Set.of("40001", "40P01", "55P03");

    /** A connection's own errors; the session was ended by the server; it idled or took too long in a transaction. */
    private static final Pattern LOST = Pattern.compile("08...|57P0.|25P0[34]");

    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public boolean accepts(String url) {
        return url.startsWith("jdbc:postgresql:");
    }

    @Override
    public ServerDatabase open(Endpoint endpoint, boolean create) {
        PostgresDatabase database = new PostgresDatabase(endpoint);
        try (Connection connection = logIn(database, create)) {
            DatabaseMetaData server = connection.getMetaData();
            if (server.getDatabaseMajorVersion() < OLDEST) {
                throw new DbdynoException("The server at " + database.url().server() + " is PostgreSQL "
                        + server.getDatabaseProductVersion() + ".\nUse version " + OLDEST + " or later.");
            }
            return database;
        } catch (SQLException e) {
            throw database.explain(e);
        }
    }

    private Connection logIn(PostgresDatabase database, boolean create) throws SQLException {
        try {
            return database.connect();
        } catch (SQLException e) {
            if (!create || !PostgresErrors.state(e).equals(NO_DATABASE)) {
                throw e;
            }
        }
        try (Connection server = database.connectTo("postgres")) {
            requireWritable(server);
            Queries.execute(server, "CREATE DATABASE " + quote(database.name()));
        } catch (SQLException e) {
            // Someone else has just created it.
            if (!Set.of("42P04", "23505").contains(PostgresErrors.state(e))) {
                throw e;
            }
        }
        return database.connect();
    }

    @Override
    public String locate(String url) {
        return PostgresUrl.parse(url).describe();
    }

    @Override
    public boolean isLocal(String url) {
        return PostgresUrl.parse(url).local();
    }

    @Override
    public boolean hasUrlOption(String name) {
        return name.equals(PostgresUrl.SOCKET) || PostgresDriver.hasOption(name);
    }

    @Override
    public Catalog catalog(Connection connection) {
        return new PostgresCatalog(this, connection);
    }

    @Override
    public ErrorKind classify(SQLException error) {
        String state = PostgresErrors.state(error);
        if (CONFLICTS.contains(state)) {
            return ErrorKind.CONFLICT;
        }
        return LOST.matcher(state).matches() ? ErrorKind.CONNECTION_LOST : ErrorKind.OTHER;
    }

    @Override
    public String errorCode(SQLException error) {
        return Objects.requireNonNullElse(error.getSQLState(), "unknown");
    }

    @Override
    public String quote(String identifier) {
        return "\"" + identifier.replace("\"", "\"\"") + "\"";
    }

    @Override
    public void requireConnections(Connection connection, int users, int connections) throws SQLException {
        if (refusal(connection, users, connections).isEmpty()) {
            return;
        }
        // The server counts a connection for a moment after it has closed.
        Queries.execute(connection, "SELECT pg_sleep(0.25)");
        Optional<String> refusal = refusal(connection, users, connections);
        if (refusal.isPresent()) {
            throw new DbdynoException(refusal.get());
        }
    }

    @Override
    public Room room(Connection connection, int statementsEach) throws SQLException {
        return tightest(connection).room();
    }

    private static Optional<String> refusal(Connection connection, int users, int connections) throws SQLException {
        return tightest(connection).refusal(users, connections);
    }

    private static ConnectionLimit tightest(Connection connection) throws SQLException {
        List<String> tightest = rows(connection, "limits.sql").get(0);
        return new ConnectionLimit(
                tightest.get(0), tightest.get(1), Long.parseLong(tightest.get(2)), Long.parseLong(tightest.get(3)));
    }

    @Override
    public Reading read(Connection connection) throws SQLException {
        return counters(connection).read(connection);
    }

    @Override
    public Counters counters(Connection connection) throws SQLException {
        return new PostgresCounters(connection);
    }

    @Override
    public Whereabouts whereabouts(Connection connection) throws SQLException {
        List<String> row = PostgresCounters.aside(connection, Resources.text(PostgresEngine.class, "whereabouts.sql"));
        List<String> cluster = row.get(5).equals("t")
                ? PostgresCounters.aside(connection, "SELECT system_identifier FROM pg_control_system()")
                : List.of();
        return new Whereabouts(row.get(0), row.get(1), row.get(2) + cluster, row.get(3), Long.parseLong(row.get(4)));
    }

    @Override
    public Map<String, String> describe(Connection connection) throws SQLException {
        DatabaseMetaData driver = connection.getMetaData();
        List<String> session = rows(connection, "describe.sql").get(0);
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("server.version", "PostgreSQL " + session.get(0));
        facts.put("driver", driver.getDriverName() + " " + driver.getDriverVersion());
        facts.put("transport", session.get(1));
        facts.put("tls", session.get(2));
        return facts;
    }

    /** The server does not tell its machine's name, so its address stands for it. */
    @Override
    public String hostName(Connection connection) throws SQLException {
        return Queries.value(connection, "SELECT COALESCE(host(inet_server_addr()), 'localhost')");
    }

    @Override
    public TimeSpent timeSpent(Connection connection) throws SQLException {
        return PostgresCounters.timeSpent(connection);
    }

    @Override
    public Map<String, String> options(Connection connection) throws SQLException {
        return Queries.pairs(connection, Resources.text(PostgresEngine.class, "options.sql"));
    }

    @Override
    public OptionCheck optionCheck() {
        return new PostgresCheck();
    }

    @Override
    public Map<String, String> sessionSettings(Connection connection) throws SQLException {
        return Queries.pairs(connection, Resources.text(PostgresEngine.class, "session.sql"));
    }

    @Override
    public List<String> unanalysed(Connection connection) throws SQLException {
        return rows(connection, "unanalysed.sql").stream()
                .map(row -> row.get(0))
                .toList();
    }

    @Override
    public Undo remember(Connection connection) throws SQLException {
        List<List<String>> before = rows(connection, "session.sql");
        return () -> {
            if (!rows(connection, "session.sql").equals(before)) {
                Queries.execute(connection, "RESET ROLE; RESET ALL");
                for (List<String> setting : before) {
                    Queries.value(connection, "SELECT set_config(?, ?, false)", setting.get(0), setting.get(1));
                }
            }
            // Outside autocommit, these statements have begun a transaction.
            if (!connection.getAutoCommit()) {
                connection.commit();
            }
        };
    }

    @Override
    public long sessionId(Connection connection) throws SQLException {
        return Long.parseLong(Queries.value(connection, "SELECT pg_backend_pid()"));
    }

    @Override
    public void requireOwnSession(Connection connection, Connector another) throws SQLException {
        if (Pooler.carries(connection)) {
            Pooler.requireSessions(connection, another);
        }
    }

    /** Seldom, since the server counts a ping as a transaction. */
    @Override
    public Duration pingInterval() {
        return Duration.ofSeconds(25);
    }

    @Override
    public void kill(Connection connection, long sessionId) throws SQLException {
        Queries.execute(connection, "SELECT pg_terminate_backend(" + sessionId + ")");
    }

    @Override
    public BulkLoad bulkLoad(ServerDatabase database, Context context) {
        return new CopyLoad(database);
    }

    /** The answer to a query that is kept beside this class. */
    static List<List<String>> rows(Connection connection, String resource, String... parameters) throws SQLException {
        return Queries.rows(connection, Resources.text(PostgresEngine.class, resource), parameters);
    }

    /** Every setting of synchronous_commit but off waits for this server's own flush. */
    @Override
    public Optional<Boolean> commitWaitsForFlush(Connection connection) throws SQLException {
        return Optional.of(Queries.value(connection, "SHOW fsync").equals("on")
                && !Queries.value(connection, "SHOW synchronous_commit").equals("off"));
    }

    @Override
    public Map<String, String> settle(Connection connection, String chosen) throws SQLException {
        return PostgresSettings.settle(connection, chosen);
    }

    @Override
    public void requireWritable(Connection connection) throws SQLException {
        PostgresSettings.requireWritable(connection);
    }

    @Override
    public Map<Long, Presence> sessions(Connection connection) throws SQLException {
        return Presence.of(rows(connection, "sessions.sql"));
    }

    @Override
    public boolean isDiskFull(SQLException error) {
        return PostgresErrors.state(error).equals("53100");
    }

    @Override
    public PreparedStatement prepare(String sql, Protocol protocol, Protocol.Preparing preparing) throws SQLException {
        return PostgresDriver.sentAs(protocol, preparing.prepare(sql));
    }
}
