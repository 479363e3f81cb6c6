package com.example;

import static io.dbdyno.junit.Expectation.expect;
import static io.dbdyno.junit.Expectation.noMoreWorkThan;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.dbdyno.Result;
import io.dbdyno.Workload;
import io.dbdyno.junit.Bench;
import io.dbdyno.junit.Dbdyno;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** Work per transaction holds steady on any machine, so its baseline is checked in and gates every pull request. */
@Dbdyno(shared = true)
class Lesson5RegressionGateTest {
    private static final Path BASELINE = Path.of("src/test/resources/baselines/history.yaml");

    private final Workload.Builder history = Workload.builder("history")
            .setup((database, random) ->
                    Flyway.configure().dataSource(database).load().migrate())
            .transaction("history", 1, (connection, random) -> {
                try (PreparedStatement query =
                        connection.prepareStatement("SELECT * FROM purchase WHERE customer = ?")) {
                    query.setInt(1, random.nextInt(500));
                    query.execute();
                }
            });

    @Test
    void doesNoMoreWorkThanItDid(Bench bench) {
        expect(measure(bench, history.build()), noMoreWorkThan(BASELINE, 10));
    }

    @Test
    @DisabledIfSystemProperty(named = "dbdyno.baseline.renew", matches = "true")
    void droppingTheIndexFailsTheGate(Bench bench) {
        Result result = measure(
                bench, history.setup("DROP INDEX by_customer ON purchase").build());

        AssertionError failure = assertThrows(AssertionError.class, () -> expect(result, noMoreWorkThan(BASELINE, 10)));
        assertTrue(failure.getMessage().contains("rowsReadPerTransaction +"), failure::getMessage);
    }

    private static Result measure(Bench bench, Workload workload) {
        return bench.experiment(workload)
                .users(1)
                .rampup(ofSeconds(2))
                .duration(ofSeconds(5))
                .trials(3)
                .run();
    }
}
