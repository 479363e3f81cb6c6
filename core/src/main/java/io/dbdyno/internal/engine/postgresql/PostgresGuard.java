package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.Reach;
import io.dbdyno.internal.engine.Reach.Named;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SetUpGuard;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/**
 * Runs a statement in a transaction, and commits only if the locks that it took show no change to another table. What
 * cannot run in one runs while a second connection holds locks on the tables in its {@link Reach}.
 *
 * @param others the other tables by their OIDs, which are all that is left of a dropped one
 */
record PostgresGuard(ServerDatabase database, Connection connection, Map<String, Named> others) implements SetUpGuard {
    private static final String NOT_IN_A_TRANSACTION = "25001";
    private static final String LOCK_TIMEOUT = "55P03";
    private static final Pattern COMMITS = Pattern.compile("\\b(commit|rollback)\\b(?<!on commit)");

    @Override
    public List<Named> run(String sql, String bare, Sending sending) throws SQLException {
        if (others.isEmpty()) {
            sending.run();
            return List.of();
        }
        Reach reach = new Reach(List.copyOf(others.values()), PostgresCatalog.code(connection));
        String code = reach.expand(sql);
        // No rollback undoes it, and no lock of ours keeps it out. A table's name leads to its sequence.
        if (Reach.mentions(code, "setval") && !reach.from(sql).isEmpty()) {
            return reach.from(sql);
        }
        if (bare.contains(";")
                || (bare.matches("(?is)(CALL|DO)\\b.*") && COMMITS.matcher(code).find())) {
            // A dropped type or index, or another search path, leads to tables that are not named.
            boolean anywhere = Reach.mentions(code, "drop")
                    || Queries.value(connection, "SELECT source FROM pg_settings WHERE name = 'search_path'")
                            .equals("session");
            return runWhileLocked(anywhere ? reach.tables() : reach.from(sql), sending);
        }
        // Without a table's name, ANALYZE locks them all and harms none.
        if (!bare.matches("(?is)ANALY[SZ]E\\b.*")) {
            try {
                return runInATransaction(sending);
            } catch (SQLException e) {
                if (!PostgresErrors.state(e).equals(NOT_IN_A_TRANSACTION)) {
                    throw e;
                }
            }
        }
        return runWhileLocked(reach.from(sql), sending);
    }

    private List<Named> runInATransaction(Sending sending) throws SQLException {
        connection.setAutoCommit(false);
        try {
            sending.run();
            // Deferred triggers would otherwise run after the locks were read.
            Queries.execute(connection, "SET CONSTRAINTS ALL IMMEDIATE");
            List<Named> changed = PostgresEngine.rows(connection, "changed.sql").stream()
                    .map(row -> others.get(row.get(0)))
                    .filter(Objects::nonNull)
                    .toList();
            if (changed.isEmpty()) {
                connection.commit();
            }
            return changed;
        } finally {
            if (!connection.isClosed()) {
                connection.rollback();
                connection.setAutoCommit(true);
            }
        }
    }

    private List<Named> runWhileLocked(List<Named> tables, Sending sending) throws SQLException {
        if (tables.isEmpty()) {
            sending.run();
            return List.of();
        }
        try (Connection guard = database.connect()) {
            guard.setAutoCommit(false);
            Queries.execute(guard, "SET LOCAL lock_timeout = '10s'; SET LOCAL idle_in_transaction_session_timeout = 0");
            for (Named table : tables) {
                for (List<String> row : PostgresEngine.rows(guard, "lockable.sql", table.schema(), table.name())) {
                    Queries.execute(guard, "LOCK TABLE " + row.get(0) + " IN SHARE ROW EXCLUSIVE MODE");
                }
            }
            String before = Queries.value(connection, "SHOW lock_timeout");
            Queries.execute(connection, "SET lock_timeout = '1s'");
            try {
                sending.run();
                return List.of();
            } catch (SQLException e) {
                if (!PostgresErrors.state(e).equals(LOCK_TIMEOUT)) {
                    throw e;
                }
                return tables;
            } finally {
                guard.rollback();
                if (!connection.isClosed()) {
                    Queries.value(connection, "SELECT set_config('lock_timeout', ?, false)", before);
                }
            }
        }
    }
}
