package io.dbdyno.it.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.TransactionStats;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.Site;
import io.dbdyno.internal.trial.TrialRunner;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.it.support.TestServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TrialRunnerIT {
    private final TestServer server = TestServer.shared();
    private final String name = server.newDatabase();
    private final ServerDatabase database = Engine.of(server.url(name)).open(server.endpoint(name), true);

    private TrialRecord run(int users, String rampup, String... sql) throws InterruptedException {
        Settings settings = new Settings(Map.of(
                "workload.name",
                "statements",
                "workload.sql",
                List.of(sql),
                "users",
                users,
                "rampup",
                rampup,
                "duration",
                "1s"));
        return TrialRunner.run(
                new TrialSpec(new Variant("v", "v", settings), 1, 1),
                new Site(database, OptionalLong.empty(), true, Map.of()),
                Context.silent());
    }

    private void execute(String sql) throws SQLException {
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    private long number(String sql) throws SQLException {
        try (Connection connection = database.connect();
                ResultSet row = connection.createStatement().executeQuery(sql)) {
            row.next();
            return row.getLong(1);
        }
    }

    @AfterEach
    void noThreadIsLeft() throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().matches("dbdyno-(user|control|cancel).*")) {
                thread.join(5000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }

    @Test
    void everyTransactionIsCountedOnceAsCompletedOrUnfinished() throws Exception {
        execute("CREATE TABLE t (a INT)");
        Trial trial = run(3, "0s", "INSERT INTO t VALUES (1)").trial();
        assertThat(trial.valid()).isTrue();
        assertThat(trial.transactions() + trial.unfinished())
                .isEqualTo(number("SELECT COUNT(*) FROM t"))
                .isEqualTo(trial.latency().count());
        assertThat(trial.metrics().get("tps") * trial.seconds()).isCloseTo(trial.transactions(), within(0.01));
        assertThat(trial.metrics().get("rowsWrittenPerTransaction")).isCloseTo(1, withinPercentage(5));
        assertThat(trial.serverCpuPercent())
                .as("not measured without the server's process")
                .isNull();
    }

    @Test
    void theRampUpIsInTheSeriesButNotInTheFigures() throws Exception {
        TrialRecord record = run(1, "1s", "DO SLEEP(0.1)");
        assertThat(record.trial().transactions())
                .isBetween(1L, (long) (record.trial().seconds() * 10) + 1);
        assertThat(record.trial().latency().min()).isGreaterThan(99);
        assertThat(record.series().seconds()).hasSize(2);
    }

    @Test
    void aConflictIsRetriedWithTheSameInputsAndCounted() throws Exception {
        execute(
                "CREATE PROCEDURE p() BEGIN SET @n = IFNULL(@n, 0) + 1; IF @n % 2 = 1 THEN SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213; END IF; END");
        Trial trial = run(1, "0s", "CALL p()", "DO 1").trial();
        assertThat(trial.valid()).isTrue();
        assertThat(trial.failed()).isZero();
        assertThat(trial.errors().get("1213"))
                .isCloseTo(trial.byTransaction().get("t0").count(), within(1L));
    }

    @Test
    void failuresAreCountedByTypeAndCodeAndAreNeitherThroughputNorLatency() throws Exception {
        Trial trial = run(1, "0s", "DO 1", "SELECT * FROM missing").trial();
        TransactionStats failing = trial.byTransaction().get("t1");
        assertThat(trial.invalidReason()).contains("t1 with error 1146");
        assertThat(failing.count()).isZero();
        assertThat(failing.errors()).containsExactly(entry("1146", failing.failed()));
        assertThat(failing.firstError()).contains("missing");
        assertThat(trial.transactions()).isCloseTo(failing.failed(), within(1L));
    }

    @Test
    void aStatementThatOutlastsTheWindowIsCancelledAndGivesNoThroughput() throws Exception {
        Trial trial = run(2, "0s", "DO SLEEP(600)").trial();
        assertThat(trial.invalidReason()).isEqualTo("no transaction completed");
        assertThat(trial.metrics()).isEmpty();
        assertThat(trial.unfinished()).isEqualTo(2);
        assertThat(trial.latency().min()).isGreaterThan(5000);
        assertThat(
                        number(
                                "SELECT COUNT(*) FROM information_schema.processlist WHERE info = 'DO SLEEP(600)' AND command <> 'Killed'"))
                .isZero();
    }

    @Test
    void aLostConnectionMakesTheTrialInvalid() throws Exception {
        assertThat(run(1, "0s", "DO 1", "KILL CONNECTION_ID()").trial().invalidReason())
                .contains("lost its connection");
    }
}
