package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.SessionRule;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What unusual settings of a MariaDB or MySQL server mean for a benchmark. */
final class MariadbSettings {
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

    private static final List<String> READ_ONLY =
            List.of("innodb_read_only", "super_read_only", "read_only", "transaction_read_only", "tx_read_only");

    /** The smallest default that servers have had. */
    private static final long SMALLEST_PACKET = 1 << 20;

    private MariadbSettings() {}

    private static SessionRule utf8(String name) {
        return new SessionRule(name, value -> !value.startsWith("utf8"), "utf8mb4", false);
    }

    static Map<String, String> settle(Connection connection, String chosen) throws SQLException {
        return SessionRule.apply(RULES, Queries.rows(connection, READ).get(0), chosen, connection);
    }

    /** Galera waits before a read if it is asked to. The session keeps its own setting, which may be a pool's. */
    static void catchUp(Connection connection) throws SQLException {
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

    static void usePlainSql(Connection connection) throws SQLException {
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

    /** An administrator's account could write in spite of read_only, and would break a replica by it. */
    static void requireWritable(Connection connection) throws SQLException {
        Map<String, String> set =
                variables(connection, Stream.concat(READ_ONLY.stream(), Stream.of("max_allowed_packet")));
        for (String name : READ_ONLY) {
            if (!set.getOrDefault(name, "OFF").equals("OFF")) {
                throw new DbdynoException(
                        "The server is read-only (" + name + "=" + set.get(name)
                                + "), and this needs to write.\nUse the primary, turn that setting off, or run a workload that only reads on data that is already there.");
            }
        }
        long packet = Long.parseLong(set.getOrDefault("max_allowed_packet", Long.toString(SMALLEST_PACKET)));
        if (packet < SMALLEST_PACKET) {
            throw new DbdynoException("The server takes no statement over " + packet
                    + " bytes (max_allowed_packet), and rows are sent in larger ones.\nRaise it to 1M or more.");
        }
    }

    /** MySQL can be told to add the missing key itself. */
    static Optional<String> demandForPrimaryKeys(Connection connection) throws SQLException {
        List<String> demands = List.of("innodb_force_primary_key", "sql_require_primary_key");
        String generated = "sql_generate_invisible_primary_key";
        Map<String, String> set = variables(connection, Stream.concat(demands.stream(), Stream.of(generated)));
        return demands.stream()
                .filter(name -> "ON".equals(set.get(name)) && !"ON".equals(set.get(generated)))
                .findFirst();
    }

    static List<String> remarks(Map<String, String> options) {
        String engine = options.getOrDefault("default_storage_engine", "");
        return engine.matches("(?i)MyISAM|MRG_MyISAM|Aria|MEMORY|CSV|ARCHIVE|BLACKHOLE")
                ? List.of(
                        "The server's default_storage_engine is " + engine
                                + ", which has no transactions. Tables that name no engine get it, as bulk_insert's do, and a workload of your own may.")
                : List.of();
    }

    private static Map<String, String> variables(Connection connection, Stream<String> names) throws SQLException {
        return Queries.pairs(
                connection,
                names.collect(Collectors.joining("', '", "SHOW VARIABLES WHERE variable_name IN ('", "')")));
    }
}
