package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.SessionRule;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** What unusual settings of a PostgreSQL server, database or role mean for a benchmark. */
final class PostgresSettings {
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

    private PostgresSettings() {}

    static Map<String, String> settle(Connection connection, String chosen) throws SQLException {
        return SessionRule.apply(RULES, Queries.rows(connection, READ).get(0), chosen, connection);
    }

    static void requireWritable(Connection connection) throws SQLException {
        String otherwise = "or run a workload that only reads on data that is already there.";
        if (Queries.value(connection, "SELECT pg_is_in_recovery()::int").equals("1")) {
            throw new DbdynoException(
                    "The server is read-only (it is a standby, in_hot_standby=on), and this needs to write.\nUse the primary, "
                            + otherwise);
        }
        if (Queries.value(connection, "SHOW default_transaction_read_only").equals("on")) {
            throw new DbdynoException(
                    "The server is read-only (default_transaction_read_only=on), and this needs to write.\nTurn that setting off for the account, "
                            + otherwise);
        }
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
