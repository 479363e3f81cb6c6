package io.dbdyno.it.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.Experiment;
import io.dbdyno.Gate;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.it.support.ServerFixture;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import io.dbdyno.report.internal.TextReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A result does not pass for work that was not done. */
class WorkAsNamedIT {
    @TempDir
    Path out;

    private Workload file(String yaml) throws IOException {
        return Workload.file(Files.writeString(out.resolve("work.yaml"), yaml));
    }

    private Experiment on(ServerFixture server, Workload workload) {
        return on(server, server.url(server.newDatabase()), "", workload);
    }

    private Experiment on(ServerFixture server, String url, String option, Workload workload) {
        String full = option.isEmpty() ? url : url + (url.contains("?") ? "&" : "?") + option;
        return Experiment.of(workload)
                .on(Target.jdbc(full, server.user(), server.password()))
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

    /** The drivers' manuals give their defaults: Connector/J sends text, and pgJDBC prepares at the fifth use. */
    @ParameterizedTest
    @CsvSource({
        "false, driver,   '',                      0",
        "false, driver,   useServerPrepStmts=true, 1",
        "false, text,     useServerPrepStmts=true, 0",
        "false, prepared, '',                      1",
        "true,  driver,   '',                      5",
        "true,  driver,   prepareThreshold=0,      0",
        "true,  text,     '',                      0",
        "true,  prepared, '',                      1"
    })
    void theServerSeesTheProtocolThatWasAskedFor(boolean postgres, String protocol, String option, int firstPrepared)
            throws IOException, SQLException {
        ServerFixture server = postgres ? TestPostgres.shared() : TestServer.shared();
        String url = server.url(server.newDatabase());
        Workload workload = file("""
                setup:
                  - CREATE TABLE seen (n INT, prepared INT)
                transactions:
                  look:
                    params: {n: {sequence: seen.n}}
                    sql:
                      default: >
                        INSERT INTO seen SELECT :n, variable_value FROM information_schema.session_status
                        WHERE variable_name = 'COM_STMT_EXECUTE'
                      postgresql: >
                        INSERT INTO seen SELECT :n, COUNT(*) FROM pg_prepared_statements
                        WHERE statement LIKE 'INSERT INTO seen%'
                """).set("protocol", protocol);

        assertThat(on(server, url, option, workload).run().isValid()).isTrue();

        try (Connection connection = DriverManager.getConnection(url, server.user(), server.password());
                Statement statement = connection.createStatement();
                ResultSet first = statement.executeQuery("SELECT COALESCE(MIN(n), 0) FROM seen WHERE prepared > 0")) {
            first.next();
            assertThat(first.getInt(1)).isEqualTo(firstPrepared);
        }
    }

    @ParameterizedTest
    @CsvSource({"false, useServerPrepStmts, false", "true, preferQueryMode, simple"})
    void preparingIsRefusedWhereTheUrlRulesItOut(boolean postgres, String option, String value) throws IOException {
        ServerFixture server = postgres ? TestPostgres.shared() : TestServer.shared();
        Workload workload = file("transactions: {one: {sql: SELECT 1}}").set("protocol", "prepared");

        assertThatThrownBy(on(server, server.url(server.newDatabase()), option + "=" + value, workload)::run)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(option);
    }
}
