package io.dbdyno.it.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.Database;
import io.dbdyno.Experiment;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.mariadb.MariadbSchemas;
import io.dbdyno.internal.key.Attached;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.managed.LoadedState;
import io.dbdyno.internal.workload.CodeBuilder;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.it.support.ServerFixture;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A trial on a managed server starts from what was loaded, or does not start. */
class ResetIT {
    @TempDir
    Path folder;

    private Experiment briefly(Workload workload, Target target) {
        return Experiment.of(workload)
                .on(target)
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofMillis(200))
                .trials(1)
                .out(folder);
    }

    private static Workload.Builder selecting() {
        return Workload.builder("selecting")
                .transaction("one", 1, (connection, random) -> Queries.value(connection, "SELECT 1"));
    }

    private static String value(Database database, String sql) throws SQLException {
        try (Connection connection = database.dataSource().getConnection()) {
            return Queries.value(connection, sql);
        }
    }

    private static void execute(Database database, String... statements) throws SQLException {
        try (Connection connection = database.dataSource().getConnection()) {
            for (String sql : statements) {
                Queries.execute(connection, sql);
            }
        }
    }

    @Test
    void memoryTablesOfTheProgramAndOfTheSetUpHaveTheirRowsInATrialAndAfterIt() throws SQLException {
        try (Database database = Target.embedded().start()) {
            execute(database, "CREATE TABLE mine ENGINE=MEMORY SELECT seq FROM seq_1_to_10");
            Workload workload = selecting()
                    .setup(
                            "CREATE TABLE t ENGINE=MEMORY SELECT seq FROM seq_1_to_1000",
                            "CREATE TABLE plain (id INT PRIMARY KEY) STATS_AUTO_RECALC=0",
                            "INSERT INTO plain SELECT seq FROM seq_1_to_200000")
                    .check(
                            "all rows",
                            connection -> Queries.value(
                                            connection,
                                            "SELECT CONCAT((SELECT SUM(seq) FROM mine), ' ', (SELECT SUM(seq) FROM t))")
                                    .equals("55 500500"))
                    .check(
                            "the copies are gone",
                            connection -> Queries.rows(connection, "SHOW DATABASES LIKE 'dbdyno%'")
                                    .isEmpty())
                    .check(
                            "the table is still cold",
                            connection -> Queries.value(
                                            connection,
                                            "SELECT COUNT(*) < 30 FROM information_schema.innodb_buffer_page_lru WHERE table_name LIKE '%plain%'")
                                    .equals("1"))
                    .build();

            Result result = briefly(workload, database.target()).run();

            assertThat(result.isValid()).as(result.toString()).isTrue();
            assertThat(result.notices()).contains("The set-up left plain without statistics, so dbdyno ran ANALYZE.");
            assertThat(result.json()).doesNotContain("no-statistics");
            assertThat(value(database, "SELECT SUM(seq) FROM mine")).isEqualTo("55");

            execute(database, "SET GLOBAL innodb_flush_log_at_trx_commit = 2");
            assertThatThrownBy(() -> briefly(workload, database.target()).run())
                    .hasMessageContaining("--set server.innodb_flush_log_at_trx_commit=2");
        }
    }

    /** Both servers have the option at 0 already, as a server has for a load. */
    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql"})
    void whatARestartLosesIsPutBackOrRefused(String engine) throws Exception {
        try (TestServer server = engine.equals("mysql")
                ? TestMysql.start(Map.of())
                : TestServer.start(TestServer.defaultVersion(), Map.of())) {
            String name = server.newDatabase();
            LoadedState state = load(
                    server,
                    name,
                    "SET sql_mode = 'NO_AUTO_VALUE_ON_ZERO'",
                    "CREATE TABLE `a``b` (id INT AUTO_INCREMENT PRIMARY KEY, v VARCHAR(9)) ENGINE=MEMORY",
                    "INSERT INTO `a``b` VALUES (0, 'zero'), (7, NULL)",
                    "CREATE TABLE t SELECT 1 AS n");
            server.restart(() -> {});
            Runnable resume = () -> state.resume(open(server, name), new MariadbSchemas());

            resume.run();
            try (Connection connection = server.connect(name)) {
                assertThat(Queries.rows(connection, "SELECT * FROM `a``b` ORDER BY id"))
                        .containsExactly(List.of("0", "zero"), List.of("7", ""));
            }
            server.executeIn(name, "DELETE FROM t");
            assertThatThrownBy(resume::run).hasMessageContaining("`t` is empty");
            server.executeIn(name, "DROP TABLE t");
            assertThatThrownBy(resume::run).hasMessageContaining("`t` is missing");

            assertThatThrownBy(() -> load(server, name, "SET GLOBAL innodb_flush_log_at_trx_commit = 0"))
                    .hasMessageContaining("--set server.innodb_flush_log_at_trx_commit=0");
            if (engine.equals("mysql")) {
                assertThatThrownBy(() -> load(server, name, "SET PERSIST_ONLY back_log = 77"))
                        .hasMessageContaining("--set server.back_log=77");
                assertThatThrownBy(() -> load(server, name, "CREATE TABLE sink (n INT) ENGINE=BLACKHOLE"))
                        .hasMessageContaining("sink has the BLACKHOLE engine");
            } else {
                assertThatThrownBy(() -> load(
                                server,
                                name,
                                "CREATE TRIGGER again BEFORE INSERT ON `a``b` FOR EACH ROW SET NEW.v = 'x'"))
                        .hasMessageContaining("INSERT trigger");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql", "postgresql"})
    void aSessionSettingThatTheUsersWouldNotGetIsRefused(String engine) throws IOException {
        ServerFixture server = shared(engine);
        String setting = engine.equals("postgresql") ? "work_mem" : "sort_buffer_size";
        String forLoading =
                engine.equals("postgresql") ? "SET maintenance_work_mem = 99999" : "SET foreign_key_checks = 0";
        Path file = Files.writeString(folder.resolve("w.yaml"), """
                setup: ['%1$s', CREATE TABLE t (id INT PRIMARY KEY)]
                optional-setups:
                  left: ['SET %2$s = 99999', CREATE INDEX i ON t (id)]
                  last: '%1$s'
                  undone: ['SET %2$s = 99999', CREATE INDEX i ON t (id), 'SET %2$s = DEFAULT']
                transactions:
                  one: {sql: SELECT 1}
                """.formatted(forLoading, setting));
        Function<String, Result> run = setup -> briefly(
                        Workload.of("sql").set("file", file).set("setup", setup), target(server, server.newDatabase()))
                .run();

        assertThat(run.apply("undone").isValid()).isTrue();
        assertThatThrownBy(() -> run.apply("left")).hasMessageContaining("--set server." + setting + "=");
        assertThatThrownBy(() -> run.apply("last")).hasMessageContaining("the users run on other connections");
        assertThatThrownBy(() -> briefly(
                                selecting().setup("SET " + setting + " = 99999").build(),
                                target(server, server.newDatabase()))
                        .run())
                .hasMessageContaining("--set server." + setting + "=");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql", "postgresql"})
    void tablesWithoutStatisticsAreNamedUntilTheyAreAnalysed(String engine) {
        ServerFixture server = shared(engine);
        String name = server.newDatabase();
        boolean postgres = engine.equals("postgresql");
        String never = postgres ? " WITH (autovacuum_enabled = off)" : " STATS_AUTO_RECALC=0";
        server.executeIn(
                name,
                "CREATE TABLE restored (id INT PRIMARY KEY, v INT)" + never,
                "CREATE TABLE keyless (id INT, v INT)" + never,
                "CREATE TABLE unused (id INT PRIMARY KEY)",
                "INSERT INTO restored WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900) SELECT i, i FROM n",
                "INSERT INTO keyless SELECT * FROM restored");
        if (postgres) {
            // As a restore does. It counts the rows, and describes no column.
            server.executeIn(name, "CREATE INDEX ON restored (v)", "CREATE INDEX ON keyless (v)");
        }
        Experiment experiment = briefly(selecting().build(), target(server, name));

        Result before = experiment.run();
        server.executeIn(name, "ANALYZE " + (postgres ? "" : "TABLE ") + "restored, keyless");

        assertThat(before.notices()).anyMatch(notice -> notice.endsWith("without statistics for keyless, restored."));
        assertThat(before.warnings()).containsKey("no-statistics");
        assertThat(experiment.run().warnings()).doesNotContainKey("no-statistics");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SET GLOBAL x = 0", "set a = 1, @@persist.x=0", "ALTER SYSTEM SET x TO 0"})
    void aFilesServerSettingIsRefusedWithTheOptionThatGivesIt(String statement) throws IOException {
        Path file = Files.writeString(folder.resolve("w.yaml"), """
                setup: [CREATE TABLE t (id INT)]
                optional-setups: {tuned: '%s'}
                transactions: {one: {sql: SELECT 1}}
                """.formatted(statement));

        assertThatThrownBy(() -> briefly(Workload.of("sql").set("file", file).set("setup", "tuned"), Target.embedded())
                        .run())
                .hasMessageContaining("--set server.x=0");
    }

    private static ServerFixture shared(String engine) {
        return switch (engine) {
            case "mysql" -> TestMysql.shared();
            case "postgresql" -> TestPostgres.shared();
            default -> TestServer.shared();
        };
    }

    private static Target target(ServerFixture server, String database) {
        return Target.jdbc(server.url(database), server.user(), server.password());
    }

    private static io.dbdyno.internal.engine.ServerDatabase open(ServerFixture server, String database) {
        return Engine.of(server.url(database)).open(server.endpoint(database), false);
    }

    private static LoadedState load(ServerFixture server, String database, String... statements)
            throws InterruptedException {
        CodeBuilder builder = new CodeBuilder("w");
        builder.setup(statements).call("none", 1, random -> {});
        Settings settings =
                Settings.EMPTY.with(Keys.WORKLOAD, "java").with("workload.code", new Attached("w", builder.code()));
        return LoadedState.load(
                ConfiguredWorkload.of(settings), open(server, database), new MariadbSchemas(), 1, TestServer.context());
    }
}
