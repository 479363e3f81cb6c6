package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Servers whose global settings are not the usual ones. */
class OddSettingsIT {
    private static final String SMALL = " table-size=1000";
    private static final List<String> STRICT = List.of(
            "sql_mode='ANSI,TRADITIONAL,NO_BACKSLASH_ESCAPES,ONLY_FULL_GROUP_BY,NO_AUTO_VALUE_ON_ZERO,PAD_CHAR_TO_FULL_LENGTH,HIGH_NOT_PRECEDENCE'",
            "wait_timeout=1",
            "net_read_timeout=1",
            "net_write_timeout=1",
            "innodb_lock_wait_timeout=1",
            "lock_wait_timeout=1",
            "autocommit=0",
            "completion_type='CHAIN'",
            "sql_safe_updates=1",
            "sql_select_limit=1",
            "max_join_size=10",
            "auto_increment_increment=7",
            "auto_increment_offset=3",
            "max_allowed_packet=1048576",
            "time_zone='+13:00'",
            "lc_messages='de_DE'",
            "init_connect='SET autocommit = 0, NAMES latin1'");
    private static final List<String> ORACLE = List.of(
            "sql_mode='ORACLE,EMPTY_STRING_IS_NULL'",
            "completion_type='RELEASE'",
            "max_statement_time=0.5",
            "idle_transaction_timeout=1",
            "idle_readonly_transaction_timeout=1",
            "idle_write_transaction_timeout=1",
            "innodb_lock_wait_timeout=0",
            "lock_wait_timeout=0",
            "sql_select_limit=0");
    private static final List<String> POSTGRES = List.of(
            "search_path='Odd Place', public",
            "DateStyle='German, DMY'",
            "IntervalStyle=sql_standard",
            "standard_conforming_strings=off",
            "backslash_quote=off",
            "statement_timeout=500",
            "lock_timeout=1",
            "idle_session_timeout=500",
            "idle_in_transaction_session_timeout=5",
            "client_encoding=LATIN1",
            "TimeZone='Pacific/Chatham'",
            "extra_float_digits=-10",
            "bytea_output=escape",
            "quote_all_identifiers=on",
            "transform_null_equals=on",
            "array_nulls=off");

    @TempDir
    Path folder;

    static Stream<Arguments> oddServers() {
        Stream<Arguments> cheap = Stream.of(
                Arguments.of("mariadb", "strict", List.of("oltp_read_write" + SMALL, "oltp_insert" + SMALL)),
                Arguments.of("mariadb", "oracle", List.of("oltp_read_write" + SMALL)),
                Arguments.of("postgresql", "strict", List.of("oltp_read_write" + SMALL)));
        return !Tenant.FULL
                ? cheap
                : Caller.families()
                        .flatMap(family -> Stream.of(
                                Arguments.of("mariadb", "strict", family),
                                Arguments.of("mariadb", "oracle", family),
                                Arguments.of("mysql", "strict", family),
                                Arguments.of("postgresql", "strict", family)));
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @MethodSource("oddServers")
    void loadsRunsChecksAndCleans(String engine, String kind, List<String> workloads) throws Exception {
        try (Tenant tenant = Tenant.on(engine)) {
            if (tenant.isPostgres()) {
                tenant.execute("CREATE SCHEMA \"Odd Place\" AUTHORIZATION " + tenant.user);
            } else {
                tenant.execute("ALTER DATABASE CHARACTER SET " + (kind.equals("strict") ? "utf16" : "sjis"));
            }
            tenant.configure(
                    (tenant.isPostgres() ? POSTGRES : kind.equals("strict") ? STRICT : ORACLE).toArray(String[]::new));
            if (engine.equals("mysql")) {
                tenant.configure("max_execution_time=500");
            }
            Caller caller = new Caller(folder, tenant);
            for (String workload : workloads) {
                JsonNode trial = caller.trial(workload);
                assertThat(trial.path("failed").asLong()).as("%s", trial).isZero();
                if (workload.startsWith("oltp_read_") && !tenant.isPostgres()) {
                    // Ten points and four ranges of 100 ids, of which few run over the table's end.
                    assertThat(trial.path("metrics")
                                    .path("rowsReadPerTransaction")
                                    .asDouble())
                            .as("%s", trial)
                            .isBetween(330.0, 700.0);
                }
            }
            String last = workloads.get(workloads.size() - 1).split(" ", -1)[0];
            caller.call("check", last).expect(last.equals("oltp_delete") ? 3 : 0);
            assertThat(caller.call("clean", last).expect(0).out()).containsAnyOf("sbtest1", "customer");
        }
    }

    @Test
    void whatIsSetAsideIsSaidAndTheUrlHasTheLastWord() throws Exception {
        try (Tenant tenant = Tenant.on("mariadb")) {
            tenant.configure(
                    "sql_safe_updates=1",
                    "innodb_lock_wait_timeout=0",
                    "wait_timeout=1",
                    "default_storage_engine=MyISAM");
            // The connection that watches the trial idles for longer than the server allows.
            JsonNode result = new Caller(folder, tenant)
                    .at(tenant.url() + "?sessionVariables=innodb_lock_wait_timeout=0")
                    .call(
                            "run",
                            "shop --duration=1300ms --users=1 --set=sampling=false --set=server.sql_safe_updates=ON")
                    .expect(0)
                    .json();

            assertThat(result.path("notices").toString())
                    .contains("sql_safe_updates", "default_storage_engine is MyISAM")
                    .doesNotContain("server's innodb_lock_wait_timeout");
            assertThat(result.path("warnings").toString())
                    .contains("server.sql_safe_updates=ON is not in effect: dbdyno");
        }
    }

    static List<String> impatientEngines() {
        return Tenant.FULL ? Tenant.engines() : List.of("postgresql");
    }

    @ParameterizedTest
    @MethodSource("impatientEngines")
    void aStatementMayOutlastTheServersTimeouts(String engine) throws Exception {
        Path file = Files.writeString(folder.resolve("slow.yaml"), """
            transactions:
              quick:
                sql: SELECT 1
            checks:
              sleeps to the end:
                mariadb: SELECT cut FROM (SELECT SLEEP(0.7) AS cut LIMIT 1) slept WHERE cut <> 0
                postgresql: SELECT 1 FROM pg_sleep(0.7) WHERE random() < 0
            """);
        try (Tenant tenant = Tenant.on(engine)) {
            if (tenant.isPostgres()) {
                // The connection that watches the trial idles through the window.
                tenant.configure("statement_timeout=500", "idle_session_timeout=500");
            } else {
                tenant.configure(engine.equals("mysql") ? "max_execution_time=500" : "max_statement_time=0.5");
            }
            new Caller(folder, tenant).trial(file + " --duration=700ms --set=sampling=false");
        }
    }

    @Test
    void aWorkloadFileKeepsTheServersSqlMode() throws Exception {
        Path file = Files.writeString(folder.resolve("mode.yaml"), """
            setup:
              - CREATE TABLE "quoted" ("id" INT PRIMARY KEY)
            transactions:
              read:
                sql: SELECT "id" FROM "quoted"
            checks:
              pipes join text: SELECT 1 FROM DUAL WHERE 'a' || 'b' <> 'ab'
            """.replace("\"quoted\"", "quoted"));
        try (Tenant tenant = Tenant.on("mariadb")) {
            tenant.configure("sql_mode='ANSI'");
            new Caller(folder, tenant).trial(file.toString());
        }
    }

    static Stream<Arguments> refusals() {
        String write = "oltp_write_only" + SMALL;
        Stream<Arguments> cheap = Stream.of(
                Arguments.of("mariadb", "read_only=1", write),
                Arguments.of("mariadb", "tx_read_only=1", "shop"),
                Arguments.of("mariadb", "innodb_force_primary_key=1", "tprocc warehouses=1"),
                Arguments.of("mariadb", "max_allowed_packet=16384", "bulk_insert"),
                Arguments.of("mariadb", "max_prepared_stmt_count=0", "shop protocol=prepared"),
                Arguments.of("postgresql", "default_transaction_read_only=on", write),
                Arguments.of("postgresql", "search_path=nowhere", write),
                Arguments.of("postgresql", "search_path=pg_catalog, public", write));
        return !Tenant.FULL
                ? cheap
                : Stream.concat(
                        cheap,
                        Stream.of(
                                Arguments.of("mariadb", "innodb_force_primary_key=1", "tpcc warehouses=1"),
                                Arguments.of("mariadb", "innodb_force_primary_key=1", write + " secondary=true"),
                                Arguments.of("mysql", "read_only=1", "tprocc warehouses=1"),
                                Arguments.of("mysql", "transaction_read_only=1", "tpcc warehouses=1"),
                                Arguments.of("mysql", "sql_require_primary_key=1", "tprocc warehouses=1"),
                                Arguments.of("mysql", "max_allowed_packet=16384", write)));
    }

    @ParameterizedTest(name = "{0} {1} {2}")
    @MethodSource("refusals")
    void refusesBeforeLoadingAndNamesTheSetting(String engine, String setting, String workload) throws Exception {
        try (Tenant tenant = Tenant.on(engine)) {
            tenant.configure(setting);

            // MariaDB 11.1 renamed tx_read_only to transaction_read_only.
            assertThat(new Caller(folder, tenant).refusal(workload))
                    .containsPattern(setting.substring(0, setting.indexOf('=')).replace("tx_", "(tx|transaction)_"))
                    .doesNotContain("loading");
            assertThat(tenant.tables()).isZero();
        }
    }

    @ParameterizedTest
    @MethodSource("io.dbdyno.it.faults.Tenant#engines")
    void aReadOnlyServerRunsWhatOnlyReadsAndKeepsItsData(String engine) throws Exception {
        try (Tenant tenant = Tenant.on(engine)) {
            Caller caller = new Caller(folder, tenant);
            caller.call("load", "oltp_read_only" + SMALL).expect(0);
            tenant.configure(tenant.isPostgres() ? "default_transaction_read_only=on" : "read_only=1");

            caller.trial("oltp_read_only" + SMALL);
            assertThat(caller.refusal("oltp_read_write" + SMALL)).contains("is read-only", "read_only");
            assertThat(caller.call("clean", "oltp_read_only").expect(1).err()).contains("is read-only");
            assertThat(tenant.tables()).isOne();
        }
    }

    @Test
    void aDemandForPrimaryKeysIsNamedForAWorkloadFileAndMetByTheHistoryKey() throws Exception {
        Path file = Files.writeString(
                folder.resolve("heap.yaml"),
                "{setup: ['CREATE TABLE heap (a INT)'], transactions: {read: {sql: SELECT a FROM heap}}}");
        try (Tenant tenant = Tenant.on("mariadb")) {
            tenant.configure("innodb_force_primary_key=1");
            Caller caller = new Caller(folder, tenant);

            assertThat(caller.call("run", file.toString()).expect(2).err()).contains("innodb_force_primary_key");
            assertThat(caller.refusal("tprocc warehouses=1")).contains("workload.history-key=true");
            if (Tenant.FULL) {
                caller.trial("tprocc warehouses=1 history-key=true");
            }
        }
    }

    @Test
    void anEnforcedStorageEngineIsNamedBeforeAnyRowIsLoaded() throws Exception {
        try (Tenant tenant = Tenant.on("mariadb")) {
            tenant.configure("enforce_storage_engine=MyISAM");

            assertThat(new Caller(folder, tenant).refusal("oltp_read_only" + SMALL))
                    .contains("enforce_storage_engine")
                    .doesNotContain("loading");
        }
    }
}
