package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.Reach;
import io.dbdyno.internal.engine.Reach.Named;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SetUpGuard;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/**
 * DDL cannot be rolled back here, so a second connection holds read locks on the other tables, and a statement that
 * would change one times out. Only the tables in its {@link Reach} are locked, since their owners' writes wait too.
 */
record MariadbGuard(ServerDatabase database, Connection connection, List<Named> others) implements SetUpGuard {
    private static final int LOCK_TIMEOUT = 1205;
    private static final List<String> WRITING = List.of("INSERT", "UPDATE", "DELETE", "ALTER", "DROP", "INDEX");

    @Override
    public List<Named> run(String sql, String bare, Sending sending) throws SQLException {
        // A foreign key changes nothing in the table that it leads to, but MySQL locks that as if it did.
        List<Named> reached = others.isEmpty()
                ? List.of()
                : new Reach(others, MariadbCatalog.code(connection))
                        .from(sql.replaceAll("(?i)\\bREFERENCES\\s+[\\w`.]+", " "));
        if (reached.isEmpty()) {
            sending.run();
            return List.of();
        }
        boolean ran = runWhileLocked(reached, false, sending);
        // These ask to write to every table of their join, but lock only the rows that they change for writing.
        if (!ran && bare.matches("(?is)(UPDATE|DELETE|WITH)\\b.*") && allHaveRowLocks(reached)) {
            ran = runWhileLocked(reached, true, sending);
        }
        return ran ? List.of() : reached;
    }

    private boolean runWhileLocked(List<Named> tables, boolean byRow, Sending sending) throws SQLException {
        try (Connection guard = database.connect()) {
            try {
                lock(guard, tables, byRow);
                return runImpatiently(sending);
            } finally {
                // A pool keeps the session.
                Queries.execute(guard, "UNLOCK TABLES");
                Queries.execute(guard, "ROLLBACK");
            }
        }
    }

    private void lock(Connection guard, List<Named> tables, boolean byRow) throws SQLException {
        List<String> grants = MariadbCatalog.grants(guard);
        List<Named> lockable = new ArrayList<>();
        List<Named> writable = new ArrayList<>();
        for (Named table : tables) {
            Grants held = new Grants(grants, table.schema());
            List<String> name = List.of(table.name());
            if (grants.isEmpty()
                    || held.missing(List.of("LOCK TABLES", "SELECT"), name).isEmpty()) {
                lockable.add(table);
            } else if (!held.missing(WRITING, name).equals(WRITING)) {
                writable.add(table);
            }
        }
        Queries.execute(guard, "SET SESSION lock_wait_timeout = 10, innodb_lock_wait_timeout = 10");
        try {
            if (byRow || !writable.isEmpty()) {
                writable.addAll(lockable);
                lockRows(guard, writable);
            } else if (!lockable.isEmpty()) {
                Queries.execute(
                        guard,
                        lockable.stream()
                                .map(this::quote)
                                .collect(Collectors.joining(" READ, ", "LOCK TABLES ", " READ")));
            }
        } catch (SQLException e) {
            if (database.engine().isOutage(e)) {
                throw e;
            }
            throw unguarded(tables, String.valueOf(e.getMessage()));
        }
    }

    /** It reads every row, but needs no privilege beyond SELECT. */
    private void lockRows(Connection guard, List<Named> tables) throws SQLException {
        if (!allHaveRowLocks(tables)) {
            throw unguarded(tables, "the account lacks LOCK TABLES");
        }
        // At this level the gaps between rows are locked too.
        Queries.execute(guard, "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ");
        Queries.execute(guard, "START TRANSACTION");
        for (Named table : tables) {
            Queries.value(
                    guard,
                    "SELECT COUNT(*) FROM " + quote(table) + " USE INDEX () WHERE RAND() >= 0 LOCK IN SHARE MODE");
        }
    }

    private boolean allHaveRowLocks(List<Named> tables) throws SQLException {
        for (Named table : tables) {
            String sql = "SELECT engine FROM information_schema.tables WHERE table_schema = ? AND table_name = ?";
            if (!Queries.rows(connection, sql, table.schema(), table.name()).equals(List.of(List.of("InnoDB")))) {
                return false;
            }
        }
        return true;
    }

    private static DbdynoException unguarded(List<Named> tables, String cause) {
        return new DbdynoException("A statement of the set-up could reach " + Named.list(tables)
                + ", which cannot be locked against changes while it runs: " + cause
                + ".\nSee that the account has LOCK TABLES and that no open transaction has written there.");
    }

    private boolean runImpatiently(Sending sending) throws SQLException {
        String set = "SET SESSION lock_wait_timeout = %s, innodb_lock_wait_timeout = %s";
        List<String> before = Queries.rows(connection, "SELECT @@lock_wait_timeout, @@innodb_lock_wait_timeout")
                .get(0);
        Queries.execute(connection, set.formatted(1, 1));
        try {
            sending.run();
            return true;
        } catch (SQLException e) {
            if (e.getErrorCode() != LOCK_TIMEOUT) {
                throw e;
            }
            return false;
        } finally {
            if (!connection.isClosed()) {
                Queries.execute(connection, set.formatted(before.get(0), before.get(1)));
            }
        }
    }

    private String quote(Named table) {
        return database.engine().quote(table.schema()) + "." + database.engine().quote(table.name());
    }
}
