package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Catalog;
import io.dbdyno.internal.engine.Dependent;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.Reach;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SetUpGuard;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.UUID;

/** PostgreSQL's catalog: the objects that a name without a schema leads to. Functions count as procedures. */
final class PostgresCatalog implements Catalog {
    private static final int LOCK_ATTEMPTS = 10;
    private static final Duration START_TOLERANCE = Duration.ofSeconds(5);

    /** "dbdyno" in ASCII. Advisory locks belong to one database. */
    private static final long LOCK = 0x6462_6479_6e6fL;

    private final Engine engine;
    private final Connection connection;

    PostgresCatalog(Engine engine, Connection connection) {
        this.engine = engine;
        this.connection = connection;
    }

    @Override
    public List<Entry> entries() throws SQLException {
        return rows("entries.sql").stream()
                .map(row -> new Entry(Kind.valueOf(row.get(0)), row.get(1), row.get(2), Long.parseLong(row.get(3))))
                .toList();
    }

    @Override
    public Shape shape(String table) throws SQLException {
        String name = engine.quote(table);
        Map<String, List<String>> keys = new TreeMap<>();
        for (List<String> row : rows("keys.sql", name)) {
            keys.computeIfAbsent(row.get(0), key -> new ArrayList<>()).add(row.get(1));
        }
        List<String> primaryKey = Objects.requireNonNullElse(keys.remove(""), List.of());
        return new Shape(firstColumn(rows("columns.sql", name)), primaryKey, List.copyOf(keys.values()));
    }

    @Override
    public List<Dependent> parts() throws SQLException {
        return Dependent.of(rows("parts.sql"));
    }

    @Override
    public List<Dependent> dependents(List<String> tables) throws SQLException {
        return Dependent.of(rows("dependents.sql"));
    }

    @Override
    public Reach reach(List<String> own) throws SQLException {
        return new Reach(List.copyOf(others(own).values()), code(connection));
    }

    @Override
    public SetUpGuard guard(ServerDatabase database, List<String> own) throws SQLException {
        return new PostgresGuard(database, connection, others(own));
    }

    /** By OID. */
    private Map<String, Reach.Named> others(List<String> own) throws SQLException {
        Map<String, Reach.Named> others = new TreeMap<>();
        for (List<String> row : rows("tables.sql")) {
            if (!own.contains(row.get(4))) {
                others.put(
                        row.get(0),
                        new Reach.Named(row.get(1), row.get(2), row.get(5).equals("1"), row.get(3)));
            }
        }
        return others;
    }

    static List<Reach.Named> code(Connection connection) throws SQLException {
        return Reach.Named.of(PostgresEngine.rows(connection, "code.sql"));
    }

    @Override
    public void comment(Entry entry, String comment) throws SQLException {
        for (String object : objects(entry)) {
            change("COMMENT ON " + object + " IS E'"
                    + comment.replace("\\", "\\\\").replace("'", "''") + "'");
        }
    }

    @Override
    public void drop(Entry entry) throws SQLException {
        for (String object : objects(entry)) {
            change("DROP " + object);
        }
    }

    /** Routines may share a name, so only those with the entry's comment are meant. */
    private List<String> objects(Entry entry) throws SQLException {
        return entry.kind() == Kind.PROCEDURE
                ? firstColumn(rows("routines.sql", entry.name(), entry.comment()))
                : List.of(entry.kind() + " " + engine.quote(entry.name()));
    }

    /** It vacuums too. Otherwise a trial would set the new rows' hint bits, and meet autovacuum at work. */
    @Override
    public void analyse(String table) throws SQLException {
        change((connection.getAutoCommit() ? "VACUUM (ANALYZE) " : "ANALYZE ") + engine.quote(table));
    }

    private void change(String sql) throws SQLException {
        // The default is to wait for good for someone's open transaction.
        Queries.execute(connection, "SET lock_timeout = '60s'");
        Queries.execute(connection, sql);
    }

    @Override
    public void requireAccess(Access access, List<String> tables, List<String> procedures) throws SQLException {
        if (access == Access.LOAD) {
            PostgresSettings.requireSchema(connection);
        }
        String account = engine.quote(Queries.value(connection, "SELECT current_user"));
        List<String> missing = new ArrayList<>();
        List<String> grants = new ArrayList<>();
        for (List<String> row : rows("privileges.sql", access.name())) {
            if (row.get(0).equals("SCHEMA")
                    || (row.get(0).equals("TABLE") ? tables : procedures).contains(row.get(1))) {
                String object = row.get(0) + " " + row.get(2);
                boolean owner = row.get(3).equals("ownership");
                missing.add(row.get(3) + (owner ? " of " : " on ") + row.get(0).toLowerCase(Locale.ROOT) + " "
                        + row.get(1));
                grants.add((owner ? "ALTER " + object + " OWNER" : "GRANT " + row.get(3) + " ON " + object) + " TO "
                        + account);
            }
        }
        if (!missing.isEmpty()) {
            throw new DbdynoException("The account " + account + " lacks " + String.join("; ", missing)
                    + " in the database " + connection.getCatalog() + ".\nHave an administrator run there: "
                    + String.join("; ", grants));
        }
    }

    @Override
    public OptionalLong lock(UUID run) throws SQLException {
        if (lockHolder(run).isPresent()) {
            return OptionalLong.empty();
        }
        // The wait lets the server notice that a run was killed a moment ago.
        for (int attempt = 1; !tryLock(LOCK); attempt++) {
            if (attempt == LOCK_ATTEMPTS) {
                return OptionalLong.of(holder(LOCK).orElse(0));
            }
            Queries.execute(connection, "SELECT pg_sleep(0.1)");
        }
        tryLock(run.getLeastSignificantBits());
        // The connection now idles for the whole experiment.
        Queries.execute(connection, "SET idle_session_timeout = 0");
        return OptionalLong.empty();
    }

    @Override
    public OptionalLong lockHolder(UUID run) throws SQLException {
        return holder(run.getLeastSignificantBits());
    }

    private boolean tryLock(long key) throws SQLException {
        return Queries.value(connection, "SELECT pg_try_advisory_lock(" + key + ")::int")
                .equals("1");
    }

    private OptionalLong holder(long key) throws SQLException {
        return firstColumn(rows("holder.sql", Long.toString(key))).stream()
                .mapToLong(Long::parseLong)
                .findFirst();
    }

    @Override
    public void unlock(UUID run) throws SQLException {
        long session = engine.sessionId(connection);
        for (long key : List.of(run.getLeastSignificantBits(), LOCK)) {
            // The server logs a warning for a lock that the session does not hold.
            if (holder(key).equals(OptionalLong.of(session))) {
                Queries.execute(connection, "SELECT pg_advisory_unlock(" + key + ")");
            }
        }
    }

    /** The server names neither its machine nor its process, but is the parent of this session's, if that is here. */
    @Override
    public ServerProcess process() throws SQLException {
        List<String> row = rows("process.sql").get(0);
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

    private List<List<String>> rows(String resource, String... parameters) throws SQLException {
        return PostgresEngine.rows(connection, resource, parameters);
    }

    private static List<String> firstColumn(List<List<String>> rows) {
        return rows.stream().map(row -> row.get(0)).toList();
    }
}
