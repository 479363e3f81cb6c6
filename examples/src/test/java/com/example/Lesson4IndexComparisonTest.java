package com.example;

import static io.dbdyno.junit.Expectation.expect;
import static io.dbdyno.junit.Expectation.noMoreWorkThan;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Verdict;
import io.dbdyno.Workload;
import io.dbdyno.junit.Bench;
import io.dbdyno.junit.Dbdyno;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Does this index help? Two variants of one YAML workload take turns, and the answer is a verdict. */
@Dbdyno(shared = true)
class Lesson4IndexComparisonTest {
    @Test
    void theIndexSavesReads(Bench bench) {
        Workload history = Workload.file(Path.of("src/test/resources/history.yaml"));

        Result result = bench.experiment(
                        history.as("plain"), history.set("setup", "indexed").as("indexed"))
                .users(1)
                .rampup(ofSeconds(2))
                .duration(ofSeconds(5))
                .trials(3)
                .run();

        expect(result, noMoreWorkThan("plain", 25));
        assertEquals(
                Verdict.BETTER,
                result.compare("plain", "indexed", Metric.ROWS_READ).verdict());
    }
}
