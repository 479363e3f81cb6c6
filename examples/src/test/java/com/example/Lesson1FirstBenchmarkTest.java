package com.example;

import static io.dbdyno.junit.Expectation.atLeast;
import static io.dbdyno.junit.Expectation.consistent;
import static io.dbdyno.junit.Expectation.expect;
import static io.dbdyno.junit.Expectation.latencyAtMost;
import static java.time.Duration.ofSeconds;

import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.junit.Bench;
import io.dbdyno.junit.Dbdyno;
import io.dbdyno.workloads.Tprocc;
import org.junit.jupiter.api.Test;

/** The annotation starts a database, and the bench runs on it. The report is under target/dbdyno. */
@Dbdyno
class Lesson1FirstBenchmarkTest {
    @Test
    void takesOrders(Bench bench) {
        Result result = bench.experiment(Tprocc.warehouses(1))
                .users(1)
                .rampup(ofSeconds(2))
                .duration(ofSeconds(5))
                .trials(2)
                .run();

        expect(result, consistent(), atLeast(Metric.NOPM, 100), latencyAtMost(Metric.P50, ofSeconds(1)));
    }
}
