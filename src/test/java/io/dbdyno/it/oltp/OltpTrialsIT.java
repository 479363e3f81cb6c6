package io.dbdyno.it.oltp;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.Result;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.workloads.Sysbench;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Trials of each workload, and their checks. */
class OltpTrialsIT {
    private static final boolean FULL = Boolean.getBoolean("full.matrix");
    private static final String SIZE = "tables=2 table-size=1000 rand-type=uniform ";

    /** Statements in an event, from sysbench's own reports. */
    private static final Map<String, Integer> STATEMENTS = new TreeMap<>(Map.of(
            "oltp_read_only",
            16,
            "oltp_read_write",
            20,
            "oltp_write_only",
            6,
            "oltp_point_select",
            1,
            "oltp_update_index",
            1,
            "oltp_update_non_index",
            1,
            "oltp_insert",
            1,
            "oltp_delete",
            1,
            "select_random_points",
            1,
            "select_random_ranges",
            1));

    @TempDir
    Path out;

    static Stream<String> engines() {
        return Stream.of("mariadb", "mysql", "postgresql");
    }

    static Stream<Arguments> workloads() {
        return engines()
                .flatMap(engine -> STATEMENTS.keySet().stream()
                        .filter(name -> FULL || engine.equals("mariadb") || name.matches("oltp_(read_write|insert)"))
                        .map(name -> Arguments.of(engine, name)));
    }

    static Stream<Arguments> layouts() {
        return engines()
                .filter(engine -> FULL || engine.equals("postgresql"))
                .flatMap(engine -> Stream.of(
                        Arguments.of(engine, "oltp_read_write", "secondary=on db-ps-mode=disable"),
                        Arguments.of(engine, "oltp_insert", "auto-inc=off")));
    }

    @ParameterizedTest
    @MethodSource("workloads")
    void aTrialIsValidAndCountsEveryStatement(String engine, String name) {
        Trial trial = OwnDatabase.valid(OwnDatabase.on(engine)
                .experiment(Sysbench.tables(2, 1000).workload(name).set("rand_type", "uniform"), out)
                .users(1)
                .run());

        assertThat(trial.errors()).isEmpty();
        assertThat(trial.metrics().get("qps"))
                .isCloseTo(
                        requireNonNull(STATEMENTS.get(name))
                                * requireNonNull(trial.metrics().get("tps")),
                        Offset.offset(0.001));
        assertThat(trial.checks().isEmpty()).isEqualTo(name.startsWith("select_random"));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void otherLayoutsRun(String engine, String name, String options) {
        assertThat(OwnDatabase.valid(OwnDatabase.on(engine)
                                .experiment(name, SIZE + options, out)
                                .run())
                        .checks())
                .isNotEmpty();
    }

    @ParameterizedTest
    @MethodSource("engines")
    void bulkInsertGoesOnWhereTheLastTrialEnded(String engine) throws Exception {
        OwnDatabase own = OwnDatabase.on(engine);
        Result result = own.experiment("bulk_insert", "", out)
                .trials(engine.equals("mariadb") ? 2 : 1)
                .duration(Duration.ofMillis(500))
                .run();

        assertThat(OwnDatabase.valid(result).errors()).isEmpty();
        assertThat(own.rows("SELECT MAX(id) - COUNT(*), MAX(k) - MAX(id) FROM sbtest2"))
                .containsExactly("0 0");
    }

    @ParameterizedTest
    @MethodSource("engines")
    void withoutTransactionsDuplicateKeysAreConflicts(String engine) throws Exception {
        OwnDatabase own = OwnDatabase.on(engine);
        Trial trial = OwnDatabase.valid(own.experiment("oltp_write_only", "table-size=100 skip-trx=on", out)
                .users(16)
                .duration(Duration.ofMillis(500))
                .run());

        assertThat(trial.errors()).containsKey(engine.equals("postgresql") ? "23505" : "1062");
        assertThat(trial.failed()).isZero();
        assertThat(own.rows("SELECT COUNT(*) FROM sbtest1")).containsExactly("100");
    }

    @Test
    void deadlocksAreRetriedWithoutLimit() {
        Trial trial = OwnDatabase.valid(OwnDatabase.mariadb()
                .experiment("oltp_write_only", "table-size=100", out)
                .users(16)
                .duration(Duration.ofMillis(500))
                .run());

        assertThat(trial.errors()).containsKey("1213");
        assertThat(trial.failed()).isZero();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            oltp_read_write       | DELETE FROM sbtest2 WHERE id = 7                     | rows
            oltp_update_index     | UPDATE sbtest1 SET k = k - 1 WHERE id = 7            | updates
            oltp_update_non_index | DELETE FROM sbtest1 WHERE id = 7                     | rows
            oltp_delete           | DELETE FROM sbtest1 LIMIT 1                          | rows
            oltp_insert           | DELETE FROM sbtest1 WHERE id = 1001                  | rows
            """)
    void theCheckFindsWhatTheUsersDidNotDo(String name, String damage, String check) throws Exception {
        OwnDatabase own = OwnDatabase.mariadb().load(name, SIZE);
        try (Connection connection = own.database().connect()) {
            WorkloadDriver<?, ?> driver = OwnDatabase.work(name, SIZE).driver(own.database(), connection, 1, 1);
            WorkloadDriver.TrialCheck watch = driver.watch(connection);
            OwnDatabase.events(driver, connection, 30);
            assertThat(watch.run(connection)).allMatch(Check::passed);

            own.execute(damage);

            assertThat(watch.run(connection))
                    .filteredOn(found -> !found.passed())
                    .extracting(Check::name)
                    .containsExactly(check);
        }
    }

    @Test
    void selectsThatFindNothingFailTheCheck() throws Exception {
        OwnDatabase own = OwnDatabase.mariadb().load("oltp_point_select", SIZE);
        try (Connection connection = own.database().connect()) {
            WorkloadDriver<?, ?> driver =
                    OwnDatabase.work("oltp_point_select", SIZE).driver(own.database(), connection, 1, 1);
            WorkloadDriver.TrialCheck watch = driver.watch(connection);
            own.execute("DELETE FROM sbtest1;\nDELETE FROM sbtest2;");
            OwnDatabase.events(driver, connection, 30);

            assertThat(watch.run(connection)).containsExactly(new Check("ids", false, "30 statements found no row"));
        }
    }

    @Test
    void aRowLostBetweenDeleteAndInsertIsPutBack() throws Exception {
        String options = "table-size=100 skip-trx=on";
        OwnDatabase own = OwnDatabase.mariadb().load("oltp_write_only", options);
        try (Connection connection = own.database().connect()) {
            WorkloadDriver<?, ?> driver =
                    OwnDatabase.work("oltp_write_only", options).driver(own.database(), connection, 1, 1);
            WorkloadDriver.TrialCheck watch = driver.watch(connection);
            own.execute(
                    "CREATE TRIGGER victim BEFORE INSERT ON sbtest1 FOR EACH ROW SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213");
            assertThatThrownBy(() -> OwnDatabase.events(driver, connection, 1)).isInstanceOf(SQLException.class);
            own.execute("DROP TRIGGER victim");
            assertThat(own.rows("SELECT COUNT(*) FROM sbtest1")).containsExactly("99");

            assertThat(watch.run(connection)).allMatch(Check::passed);
            assertThat(own.rows("SELECT COUNT(*) FROM sbtest1")).containsExactly("100");
        }
    }

    @ParameterizedTest
    @CsvSource({"oltp_read_write,tables=4,38", "tprocc,calls=sql,34", "tprocc,calls=binary,5", "tpcc,'',26"})
    void tooManyPreparedStatementsAreRefusedBeforeTheLoad(String name, String options, int each) throws Exception {
        OwnDatabase own = OwnDatabase.mariadb();
        own.execute("SET GLOBAL max_prepared_stmt_count = " + (4 * each - 1));
        try {
            assertThatThrownBy(() -> own.experiment(name, options, out).users(4).run())
                    .hasMessageContaining("4 connections need " + 4 * each + " prepared statements")
                    .hasMessageContaining("max_prepared_stmt_count")
                    .hasMessageContaining("--users 3");
        } finally {
            own.execute("SET GLOBAL max_prepared_stmt_count = DEFAULT");
        }
        assertThat(own.rows("SHOW TABLES")).isEmpty();

        ConfiguredWorkload work = OwnDatabase.work(name, options);
        try (Connection connection = own.database().connect()) {
            work.data().create(own.database(), connection, "test");
            connection.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
            WorkloadDriver<?, ?> driver = work.driver(own.database(), connection, 1, 1);
            long before = prepared(connection);
            driver.prepare(connection);
            assertThat(prepared(connection) - before).isEqualTo(each);
        }
    }

    private static long prepared(Connection connection) throws SQLException {
        return Long.parseLong(OwnDatabase.rows(
                        connection,
                        "SELECT variable_value FROM information_schema.session_status WHERE variable_name = 'COM_STMT_PREPARE'")
                .get(0));
    }
}
