package io.dbdyno.it.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Site;
import io.dbdyno.internal.trial.TrialRunner;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.Until;
import io.dbdyno.internal.trial.cpu.CpuList;
import io.dbdyno.it.support.TestServer;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TrialRunnerIT {
    private final TestServer server = TestServer.shared();
    private final String name = server.newDatabase();
    private final ServerDatabase database = Engine.of(server.url(name)).open(server.endpoint(name), true);

    private TrialRecord run(int users, String... sql) throws InterruptedException {
        return StatementWorkload.run(spec(users, "1s", sql), site(), Context.silent());
    }

    private RunningTrial start(String sql) throws InterruptedException {
        return TrialRunner.start(spec(3, "60s", sql), site(), CpuList.UNPINNED, Context.silent());
    }

    private Site site() {
        return new Site(database, OptionalLong.empty(), true, Map.of(), Optional.empty());
    }

    private static TrialSpec spec(int users, String duration, String... sql) {
        Settings settings = new Settings(Map.of(
                "workload.name",
                "statements",
                "workload.sql",
                List.of(sql),
                "users",
                users,
                "rampup",
                "0s",
                "duration",
                duration));
        return new TrialSpec(new Variant("v", "v", settings), 1, 1);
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
        Trial trial = run(3, "INSERT INTO t VALUES (1)").trial();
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
    void twoTrialsThatTakeTurnsEachCountTheirOwnWork() throws Exception {
        execute("CREATE TABLE a (n INT)");
        execute("CREATE TABLE b (n INT)");
        Until turn = Until.elapsed(Duration.ofMillis(100));
        Trial one;
        Trial three;
        try (RunningTrial a = start("INSERT INTO a VALUES (1)");
                RunningTrial b = start("INSERT INTO b VALUES (1), (2), (3)")) {
            for (int round = 0; round < 12; round++) {
                assertThat(a.measure(turn)).isTrue();
                a.pause();
                long parkedAt = number("SELECT COUNT(*) FROM a");
                assertThat(b.measure(turn)).isTrue();
                b.pause();
                assertThat(number("SELECT COUNT(*) FROM a")).isEqualTo(parkedAt);
            }
            one = a.finish().trial();
            three = b.finish().trial();
        }

        assertThat(List.of(one, three))
                .allMatch(trial -> trial.valid() && trial.unfinished() == 0 && trial.seconds() >= 1.2);
        assertThat(one.transactions()).isEqualTo(number("SELECT COUNT(*) FROM a"));
        assertThat(3 * three.transactions()).isEqualTo(number("SELECT COUNT(*) FROM b"));
        assertThat(one.metrics().get("rowsWrittenPerTransaction")).isCloseTo(1, withinPercentage(1));
        assertThat(three.metrics().get("rowsWrittenPerTransaction")).isCloseTo(3, withinPercentage(1));
    }

    @Test
    void aConflictIsRetriedWithTheSameInputsAndCounted() throws Exception {
        execute(
                "CREATE PROCEDURE p() BEGIN SET @n = IFNULL(@n, 0) + 1; IF @n % 2 = 1 THEN SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213; END IF; END");
        Trial trial = run(1, "CALL p()", "DO 1").trial();
        assertThat(trial.valid()).isTrue();
        assertThat(trial.failed()).isZero();
        assertThat(trial.errors().get("1213"))
                .isCloseTo(trial.byTransaction().get("t0").count(), within(1L));
    }

    @Test
    void aStatementThatOutlastsTheWindowIsCancelledAndGivesNoThroughput() throws Exception {
        Trial trial = run(2, "DO SLEEP(600)").trial();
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
        assertThat(run(1, "DO 1", "KILL CONNECTION_ID()").trial().invalidReason())
                .contains("lost its connection");
    }
}
