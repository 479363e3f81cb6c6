package com.example;

import static io.dbdyno.junit.Expectation.atMost;
import static io.dbdyno.junit.Expectation.expect;
import static io.dbdyno.junit.Expectation.noErrors;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.dbdyno.Better;
import io.dbdyno.Metric;
import io.dbdyno.Per;
import io.dbdyno.Result;
import io.dbdyno.Workload;
import io.dbdyno.junit.Bench;
import io.dbdyno.junit.Dbdyno;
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
                .prepared("browse", 9, session -> {
                    PreparedStatement read = session.prepare("SELECT cents FROM purchase WHERE id = ?");
                    return user -> run(read, user.random().nextInt(1, 5001));
                })
                .prepared("buy", 1, session -> {
                    PreparedStatement buy = session.prepare("INSERT INTO purchase VALUES (NULL, ?, 100)");
                    return user -> run(buy, user.random().nextInt(500));
                })
                .build();

        Result result = bench.experiment(shop)
                .rampup(ofSeconds(2))
                .duration(ofSeconds(5))
                .trials(2)
                .run();

        expect(result, noErrors(), atMost(Metric.ROWS_READ, 5));
    }

    @Test
    void loadsItsOwnRowsAndCountsItsOwnMetric(Bench bench) {
        Workload.Builder bank = Workload.builder("bank")
                .table("account", "id", "cents")
                .setup("CREATE TABLE account (id INT PRIMARY KEY, cents BIGINT NOT NULL)")
                .rows("account", 10_000, (key, random, rows) -> rows.add(key, random.nextInt(500)));
        Workload.PerUser<Integer> account = bank.perUser(user -> user.number() + 1);
        Workload.Counter paid = bank.metric("centsPerSecond", Per.SECOND, Better.HIGHER);
        bank.prepared("pay", 1, session -> {
            PreparedStatement pay = session.prepare("UPDATE account SET cents = cents + 5 WHERE id = ?");
            return user -> {
                run(pay, account.of(user));
                paid.add(user, 5);
            };
        });

        Result result = bench.experiment(bank.build())
                .duration(ofSeconds(5))
                .trials(1)
                .rampup(ofSeconds(2))
                .run();

        expect(result, noErrors());
        assertTrue(result.variant().median("workload.centsPerSecond").orElseThrow() > 0);
    }

    private static void run(PreparedStatement statement, int value) throws SQLException {
        statement.setInt(1, value);
        statement.execute();
    }
}
