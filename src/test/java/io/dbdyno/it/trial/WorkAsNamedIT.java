package io.dbdyno.it.trial;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.Experiment;
import io.dbdyno.Gate;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.internal.result.StoredResult;
import io.dbdyno.it.support.ServerFixture;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import io.dbdyno.report.internal.TextReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A result does not pass for work that was not done. */
class WorkAsNamedIT {
    @TempDir
    Path out;

    private Workload file(String yaml) throws IOException {
        return Workload.file(Files.writeString(out.resolve("work.yaml"), yaml));
    }

    private Experiment on(ServerFixture server, Workload workload) {
        return Experiment.of(workload)
                .on(Target.jdbc(server.url(server.newDatabase()), server.user(), server.password()))
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofMillis(500))
                .trials(1)
                .out(out);
    }

    private static String text(Result result) {
        return TextReport.render(StoredResult.read(result.folder()));
    }

    @Test
    void deletesOfAnEmptiedTableAreInTheHeadline() {
        Result result = on(TestServer.shared(), Workload.of("oltp_delete").set("table-size", 3))
                .run();

        assertThat(text(result).lines().findFirst().orElseThrow())
                .contains("of the updates and deletes of oltp_delete found no row");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheTypesThatFindNoRowAreNamed(boolean postgres) throws IOException {
        Result result = on(postgres ? TestPostgres.shared() : TestServer.shared(), file("""
                setup:
                  - CREATE TABLE t (id INT PRIMARY KEY, v INT)
                  - INSERT INTO t VALUES (1, 1)
                transactions:
                  all: {sql: UPDATE t SET v = 1 WHERE id = 1}
                  lock: {sql: SELECT v FROM t WHERE id = 2 FOR UPDATE}
                  miss: {sql: UPDATE t SET v = 1 WHERE id = 2}
                  take: {sql: DELETE FROM t WHERE id = 2 RETURNING v}
                """))
                .run();

        assertThat(text(result).lines().findFirst().orElseThrow())
                .contains("100% of the updates and deletes of miss", "100% of the updates and deletes of take")
                .doesNotContain("of all", "of lock");
        assertThat(text(result).lines().filter(line -> line.startsWith("all "))).hasSize(1);
    }

    @Test
    void aRareTypeThatOftenFailsMakesTheTrialInvalid() {
        AtomicInteger calls = new AtomicInteger();
        Result result = on(
                        TestServer.shared(),
                        Workload.builder("shop")
                                .call("browse", 500, random -> {})
                                .call(
                                        "checkout",
                                        1,
                                        random -> assertThat(calls.incrementAndGet() % 10)
                                                .isNotZero())
                                .build())
                .run();

        assertThat(result.variant().invalidReasons())
                .singleElement()
                .asString()
                .contains("over the limit of 1% for each type): checkout");
    }

    @Test
    void aCancelledStatementIsALowerBoundThatPassesNoGate() throws IOException {
        Result result =
                on(TestServer.shared(), file("""
                setup:
                  - CREATE TABLE t (n INT)
                  - INSERT INTO t VALUES (0)
                transactions:
                  report:
                    sql:
                      - UPDATE t SET n = n + 1
                      - SELECT SLEEP(IF(n > 3, 60, 0)) FROM t
                """)).set("gates.max-p99", "30s").run();

        assertThat(result.gates()).singleElement().extracting(Gate::outcome).isEqualTo(Gate.Outcome.UNDECIDED);
        assertThat(result.variant().isLowerBound("report", Metric.P99)).isTrue();
        assertThat(result.variant().isLowerBound(Metric.P50))
                .as("three of the four completed")
                .isFalse();
        assertThat(text(result)).containsPattern("report +3 +[\\d.,]+ +>=").doesNotContain("another client");
    }
}
