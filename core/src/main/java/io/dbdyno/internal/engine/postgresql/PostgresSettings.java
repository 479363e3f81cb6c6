package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.SessionRule;
import io.dbdyno.internal.engine.SessionSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What unusual settings of a PostgreSQL server, database or role mean for a benchmark. */
final class PostgresSettings implements SessionSettings {
    private static final List<SessionRule> RULES = List.of(
            SessionRule.off("statement_timeout"),
            SessionRule.off("transaction_timeout"),
            // Locks are part of what is measured, but a load must outwait autovacuum, which yields after 1 s.
            new SessionRule("lock_timeout", value -> value.matches("[1-4]?\\d{1,3}ms|[1-4]s"), "'5s'", true),
            SessionRule.off("idle_session_timeout").quietly(),
            SessionRule.off("idle_in_transaction_session_timeout").quietly());

    /** Not from pg_settings, which may take longer than a statement is allowed to. */
    private static final String READ = RULES.stream()
            .map(rule -> "pg_catalog.current_setting('" + rule.name() + "', true)")
            .collect(Collectors.joining(", ", "SELECT ", ""));

    @Override
    public Map<String, String> read(Connection connection) throws SQLException {
        return Queries.pairs(connection, Resources.text(PostgresSettings.class, "session.sql"));
    }

    @Override
    public Undo remember(Connection connection) throws SQLException {
        List<List<String>> before = PostgresEngine.rows(connection, "session.sql");
        return () -> {
            if (!PostgresEngine.rows(connection, "session.sql").equals(before)) {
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
    public Map<String, String> settle(Connection connection, String chosen) throws SQLException {
        return SessionRule.apply(RULES, Queries.rows(connection, READ).get(0), chosen, connection);
    }

    /** Refuses unless a table without a schema has somewhere to go. */
    static void requireSchema(Connection connection) throws SQLException {
        String schema = Queries.value(connection, "SELECT current_schema()");
        if (schema.matches("|pg_.*|information_schema")) {
            throw new DbdynoException(
                    "The search_path (" + Queries.value(connection, "SHOW search_path") + ") "
                            + (schema.isEmpty()
                                    ? "has no schema that exists and that the account may use"
                                    : "begins with the system's schema " + schema)
                            + ".\nChoose one with currentSchema=NAME in the URL, and see that the account has USAGE and CREATE on it.");
        }
    }
}
