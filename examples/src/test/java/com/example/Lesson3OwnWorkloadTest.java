package com.example;

import static io.dbdyno.junit.Expectation.atMost;
import static io.dbdyno.junit.Expectation.expect;
import static io.dbdyno.junit.Expectation.noErrors;
import static java.time.Duration.ofSeconds;

import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Workload;
import io.dbdyno.junit.Bench;
import io.dbdyno.junit.Dbdyno;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;

/** Your schema and your transactions. Flyway runs once, and every trial starts from what it left. */
@Dbdyno(shared = true)
class Lesson3OwnWorkloadTest {
    @Test
    void browsesAndBuys(Bench bench) {
        Workload shop = Workload.builder("shop")
                .setup((database, random) ->
                        Flyway.configure().dataSource(database).load().migrate())
                .transaction(
                        "browse",
                        9,
                        (connection, random) ->
                                run(connection, "SELECT cents FROM purchase WHERE id = ?", random.nextInt(1, 5001)))
                .transaction(
                        "buy",
                        1,
                        (connection, random) ->
                                run(connection, "INSERT INTO purchase VALUES (NULL, ?, 100)", random.nextInt(500)))
                .build();

        Result result = bench.experiment(shop)
                .rampup(ofSeconds(2))
                .duration(ofSeconds(5))
                .trials(2)
                .run();

        expect(result, noErrors(), atMost(Metric.ROWS_READ, 5));
    }

    private static void run(Connection connection, String sql, int value) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setInt(1, value);
            statement.execute();
        }
    }
}
