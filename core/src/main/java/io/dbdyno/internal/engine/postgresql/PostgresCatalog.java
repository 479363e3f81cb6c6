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
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** PostgreSQL's catalog: the objects that a name without a schema leads to. Functions count as procedures. */
final class PostgresCatalog implements Catalog {

    private final Engine engine;
    private final Connection connection;

    PostgresCatalog(Engine engine, Connection connection) {
        this.engine = engine;
        this.connection = connection;
    }

    @Override
    public List<Entry> entries() throws SQLException {
        return Entry.of(rows("entries.sql"));
    }

    @Override
    public Shape shape(String table) throws SQLException {
        return Shape.of(rows("columns.sql", engine.quote(table)), rows("keys.sql", engine.quote(table)), "");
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
        return new Reach(
                others(own).values().stream()
                        .filter(other -> !other.text().equals("SEQUENCE"))
                        .toList(),
                code(connection));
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
                ? Queries.firstColumn(rows("routines.sql", entry.name(), entry.comment()))
                : List.of(entry.kind() + " " + engine.quote(entry.name()));
    }

    @Override
    public void continueNumbering(String table) throws SQLException {
        for (List<String> serial : rows("serials.sql", engine.quote(table))) {
            String highest = "MAX(" + engine.quote(serial.get(0)) + ")";
            Queries.rows(
                    connection,
                    "SELECT setval(?::regclass, " + highest + ") FROM " + engine.quote(table) + " HAVING " + highest
                            + " >= 1",
                    serial.get(1));
        }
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

    private List<List<String>> rows(String resource, String... parameters) throws SQLException {
        return PostgresEngine.rows(connection, resource, parameters);
    }
}
