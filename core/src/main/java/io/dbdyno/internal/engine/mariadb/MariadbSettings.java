package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.SessionRule;
import io.dbdyno.internal.engine.SessionSettings;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What unusual settings of a MariaDB or MySQL server mean for a benchmark.
 *
 * @param engine beside which {@code session.sql} gives each variable's name, and the SQL for its value
 */
public record MariadbSettings(Class<? extends Engine> engine) implements SessionSettings {
    /** MySQL lists the server's variables among a session's, and someone may have changed one. */
    private static final Set<Integer> NOT_THE_SESSIONS = Set.of(1229, 1238);

    private static final String NO_LIMIT = "18446744073709551615";
    private static final List<SessionRule> OF_BOTH = List.of(
            new SessionRule("completion_type", value -> !value.matches("NO_CHAIN|0"), "0", true),
            new SessionRule("sql_select_limit", value -> !value.equals(NO_LIMIT), NO_LIMIT, true),
            new SessionRule("max_join_size", value -> Double.parseDouble(value) < 0xFFFF_FFFFL, NO_LIMIT, true),
            SessionRule.off("sql_safe_updates"),
            // Locks are part of what is measured, but with no wait at all users use up their retries at once.
            SessionRule.atLeast("innodb_lock_wait_timeout", 1),
            SessionRule.atLeast("lock_wait_timeout", 1),
            // The servers' defaults.
            SessionRule.atLeast("wait_timeout", 28_800).quietly(),
            SessionRule.atLeast("net_read_timeout", 30).quietly(),
            SessionRule.atLeast("net_write_timeout", 60).quietly(),
            // init_connect runs after the driver has been told that these are as it asked.
            new SessionRule("autocommit", value -> value.matches("0|OFF"), "1", false),
            utf8("character_set_client"),
            utf8("character_set_connection"),
            utf8("character_set_results"));
    private static final List<SessionRule> OF_MARIADB = List.of(
            SessionRule.off("max_statement_time"),
            SessionRule.off("idle_transaction_timeout").quietly(),
            SessionRule.off("idle_readonly_transaction_timeout").quietly(),
            SessionRule.off("idle_write_transaction_timeout").quietly());
    private static final List<SessionRule> OF_MYSQL = List.of(SessionRule.off("max_execution_time"));
    private static final List<SessionRule> RULES =
            Stream.of(OF_MARIADB, OF_MYSQL, OF_BOTH).flatMap(List::stream).toList();

    /** Each engine skips the other's comments. A LIMIT overrides sql_select_limit. */
    private static final String READ = Stream.of(
                    OF_MARIADB.stream().map(rule -> "CONCAT('' /*M!, @@" + rule.name() + " */)"),
                    OF_MYSQL.stream().map(rule -> "CONCAT('' /*!80000 , @@" + rule.name() + " */)"),
                    OF_BOTH.stream().map(rule -> "CONCAT(@@" + rule.name() + ")"))
            .flatMap(columns -> columns)
            .collect(Collectors.joining(", ", "SELECT ", " LIMIT 1"));

    /** The modes that only decide which values are refused. */
    private static final Pattern HARMLESS_MODE = Pattern.compile(
            "STRICT_\\w+|NO_ZERO_\\w+|ERROR_FOR_DIVISION_BY_ZERO|NO_AUTO_CREATE_USER|NO_ENGINE_SUBSTITUTION|ONLY_FULL_GROUP_BY|IGNORE_SPACE|");

    @Override
    public Map<String, String> read(Connection connection) throws SQLException {
        return Queries.pairs(connection, Resources.text(engine, "session.sql"));
    }

    /** Sets back those that have changed. Resetting the connection would also undo what its pool set up. */
    @Override
    public Undo remember(Connection connection) throws SQLException {
        Map<String, String> before = read(connection);
        return () -> {
            Map<String, String> now = read(connection);
            for (Map.Entry<String, String> variable : before.entrySet()) {
                if (!variable.getValue().equals(now.get(variable.getKey()))) {
                    set(connection, variable.getKey(), variable.getValue().replaceFirst("^X'", "_utf8 X'"));
                }
            }
        };
    }

    private static void set(Connection connection, String name, String literal) throws SQLException {
        try {
            Queries.execute(connection, "SET SESSION " + name + " = " + literal);
        } catch (SQLException e) {
            if (!NOT_THE_SESSIONS.contains(e.getErrorCode())) {
                throw e;
            }
        }
    }

    private static SessionRule utf8(String name) {
        return new SessionRule(name, value -> !value.startsWith("utf8"), "utf8mb4", false);
    }

    @Override
    public Map<String, String> settle(Connection connection, String chosen) throws SQLException {
        return SessionRule.apply(RULES, Queries.rows(connection, READ).get(0), chosen, connection);
    }

    /** Galera waits before a read if it is asked to. The session keeps its own setting, which may be a pool's. */
    @Override
    public void catchUp(Connection connection) throws SQLException {
        Map<String, String> set = variables(connection, Stream.of("wsrep_on", "wsrep_sync_wait"));
        if ("ON".equals(set.get("wsrep_on"))) {
            Queries.execute(connection, "SET SESSION wsrep_sync_wait = 1");
            try {
                Queries.rows(connection, "SELECT 1");
            } finally {
                Queries.execute(connection, "SET SESSION wsrep_sync_wait = " + set.get("wsrep_sync_wait"));
            }
        }
    }

    @Override
    public void usePlainSql(Connection connection) throws SQLException {
        // Not a SELECT, so that a session's count of those is the workload's alone.
        String modes = variables(connection, Stream.of("sql_mode")).getOrDefault("sql_mode", "");
        String kept = Stream.of(modes.split(",", -1))
                .filter(HARMLESS_MODE.asMatchPredicate())
                .collect(Collectors.joining(","));
        if (!kept.equals(modes)) {
            // Empty text is NULL in one of the modes.
            Queries.execute(connection, "SET SESSION sql_mode = " + (kept.isEmpty() ? "0" : "'" + kept + "'"));
        }
    }

    static Map<String, String> variables(Connection connection, Stream<String> names) throws SQLException {
        return Queries.pairs(
                connection,
                names.collect(Collectors.joining("', '", "SHOW VARIABLES WHERE variable_name IN ('", "')")));
    }
}
