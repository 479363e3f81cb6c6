package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Resources;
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
import java.util.Set;

/** MariaDB's catalog, read with no more than rights on the one database. */
public class MariadbCatalog implements Catalog {
    private static final int GRANTS_ARE_OFF = 1290;
    private static final Set<Integer> HAS_A_FOREIGN_KEY = Set.of(1217, 1451, 3776);

    private final Engine engine;
    private final Connection connection;

    protected MariadbCatalog(Engine engine, Connection connection) {
        this.engine = engine;
        this.connection = connection;
    }

    @Override
    public List<Entry> entries() throws SQLException {
        return Entry.of(rows("entries.sql"));
    }

    @Override
    public Shape shape(String table) throws SQLException {
        return Shape.of(rows("columns.sql", table), rows("keys.sql", table), "PRIMARY");
    }

    @Override
    public List<Dependent> parts() throws SQLException {
        return Dependent.of(rows("parts.sql"));
    }

    @Override
    public List<Dependent> dependents(List<String> tables) throws SQLException {
        List<Dependent> found = new ArrayList<>(Dependent.of(rows("dependents.sql")));
        found.addAll(hiddenKeys(tables, found));
        // The server stores a view with each table's name in full.
        String database = engine.quote(Queries.value(connection, "SELECT DATABASE()"));
        for (List<String> view : rows("views.sql")) {
            if (view.get(1).isEmpty() && view.get(2).equals("1")) {
                found.add(new Dependent(Dependent.Type.HIDDEN_VIEW, view.get(0), tables.get(0), "", false));
            }
            tables.stream()
                    .filter(table -> view.get(1).contains(database + "." + engine.quote(table)))
                    .forEach(table -> found.add(new Dependent(Dependent.Type.VIEW, view.get(0), table, "", false)));
        }
        return found;
    }

    /** The catalog hides the foreign keys in databases where the account has no rights, but the server's errors do not. */
    private List<Dependent> hiddenKeys(List<String> tables, List<Dependent> seen) throws SQLException {
        if (new Grants(grants(connection), "")
                .missing(List.of("INSERT"), tables)
                .isEmpty()) {
            return List.of();
        }
        List<String> unkeyed = new ArrayList<>(tables);
        unkeyed.removeAll(Queries.firstColumn(rows("referring.sql")));
        unkeyed.removeAll(seen.stream().map(Dependent::table).toList());
        List<Dependent> hidden = new ArrayList<>();
        for (String table : unkeyed) {
            try {
                // It cannot succeed. The server objects to the engine, if there is a key, before it does to the
                // columns.
                change("ALTER TABLE " + engine.quote(table) + " ENGINE = MEMORY, ADD twice INT, ADD twice INT");
            } catch (SQLException e) {
                if (engine.isOutage(e)) {
                    throw e;
                }
                if (HAS_A_FOREIGN_KEY.contains(e.getErrorCode())) {
                    hidden.add(new Dependent(
                            Dependent.Type.FOREIGN_KEY, "a table that this account cannot see", table, "", true));
                }
            }
        }
        return hidden;
    }

    @Override
    public Reach reach(List<String> own) throws SQLException {
        return new Reach(others(own), code(connection));
    }

    @Override
    public SetUpGuard guard(ServerDatabase database, List<String> own) throws SQLException {
        return new MariadbGuard(database, connection, others(own));
    }

    private List<Reach.Named> others(List<String> own) throws SQLException {
        return Reach.Named.of(rows("tables.sql")).stream()
                .filter(table -> !table.near() || !own.contains(table.name()))
                .toList();
    }

    static List<Reach.Named> code(Connection connection) throws SQLException {
        return Reach.Named.of(Queries.rows(connection, Resources.text(MariadbCatalog.class, "code.sql")));
    }

    /** None if the server checks no privileges. */
    static List<String> grants(Connection connection) throws SQLException {
        try {
            return Queries.firstColumn(Queries.rows(connection, "SHOW GRANTS"));
        } catch (SQLException e) {
            if (e.getErrorCode() == GRANTS_ARE_OFF) {
                return List.of();
            }
            throw e;
        }
    }

    @Override
    public void comment(Entry entry, String comment) throws SQLException {
        change("ALTER " + entry.kind() + " " + engine.quote(entry.name()) + " COMMENT '" + comment.replace("'", "''")
                + "'");
    }

    @Override
    public void drop(Entry entry) throws SQLException {
        change("DROP " + entry.kind() + " " + engine.quote(entry.name()));
    }

    @Override
    public void analyse(String table) throws SQLException {
        change("ANALYZE TABLE " + engine.quote(table));
    }

    private void change(String sql) throws SQLException {
        // The default is to wait a day for someone's open transaction.
        Queries.execute(connection, "SET SESSION lock_wait_timeout = 60");
        Queries.execute(connection, sql);
    }

    @Override
    public void requireAccess(Access access, List<String> tables, List<String> procedures) throws SQLException {
        List<String> session = Queries.rows(connection, "SELECT DATABASE(), CURRENT_USER(), @@automatic_sp_privileges")
                .get(0);
        List<String> lines = grants(connection);
        if (lines.isEmpty()) {
            return;
        }
        Grants grants = new Grants(lines, session.get(0));
        List<String> missing = new ArrayList<>(grants.missing(onTables(access), tables));
        missing.addAll(grants.missing(onProcedures(access, session.get(2).equals("1")), procedures));
        if (!missing.isEmpty()) {
            String account = session.get(1);
            int at = account.lastIndexOf('@');
            String names = String.join(", ", missing);
            throw new DbdynoException("The account " + account + " lacks " + names + " on the database "
                    + session.get(0) + ".\nHave an administrator run: GRANT " + names + " ON "
                    + engine.quote(session.get(0)) + ".* TO " + engine.quote(account.substring(0, at)) + "@"
                    + engine.quote(account.substring(at + 1)));
        }
    }

    private static List<String> onTables(Access access) {
        return switch (access) {
            case READ -> List.of("SELECT");
            case RUN -> List.of("SELECT", "INSERT", "UPDATE", "DELETE");
            case LOAD -> List.of("SELECT", "INSERT", "UPDATE", "DELETE", "CREATE", "ALTER", "DROP");
            case REMOVE -> List.of("DROP");
        };
    }

    private static List<String> onProcedures(Access access, boolean creatorGetsRights) {
        return switch (access) {
            case READ -> List.of();
            case RUN -> List.of("EXECUTE");
            case LOAD ->
                creatorGetsRights ? List.of("CREATE ROUTINE") : List.of("CREATE ROUTINE", "ALTER ROUTINE", "EXECUTE");
            case REMOVE -> List.of("ALTER ROUTINE");
        };
    }

    private List<List<String>> rows(String resource, String... parameters) throws SQLException {
        return Queries.rows(connection, Resources.text(MariadbCatalog.class, resource), parameters);
    }
}
