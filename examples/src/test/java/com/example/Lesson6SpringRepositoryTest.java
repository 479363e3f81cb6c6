package com.example;

import static io.dbdyno.junit.Expectation.expect;
import static io.dbdyno.junit.Expectation.noWorseThan;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.dbdyno.Database;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Workload;
import io.dbdyno.junit.Bench;
import io.dbdyno.junit.Dbdyno;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

/** Plain calls into a Spring repository, over the application's own pool. The server counts its N+1 queries. */
@Dbdyno
@SpringJUnitConfig(Shop.class)
@DirtiesContext
class Lesson6SpringRepositoryTest {
    static Database database;

    @DynamicPropertySource
    static void connect(DynamicPropertyRegistry properties) {
        properties.add("spring.datasource.url", database::url);
        properties.add("spring.datasource.username", database::user);
        properties.add("spring.datasource.password", database::password);
    }

    @Test
    void aQueryForEachCustomerFailsTheGate(Bench bench, @Autowired Purchases purchases) {
        Flyway.configure().dataSource(database.dataSource()).load().migrate();
        Workload joined = Workload.builder("joined")
                .call("totals", 1, random -> purchases.joined(random.nextInt(50)))
                .build();
        Workload oneByOne = Workload.builder("one by one")
                .call("totals", 1, random -> purchases.oneByOne(random.nextInt(50)))
                .build();

        Result result = bench.experiment(joined, oneByOne)
                .users(1)
                .rampup(ofSeconds(5))
                .duration(ofSeconds(5))
                .trials(3)
                .run();

        expect(result, noWorseThan("one by one", Metric.STATEMENTS, 5));
        AssertionError failure =
                assertThrows(AssertionError.class, () -> expect(result, noWorseThan("joined", Metric.STATEMENTS, 5)));
        assertTrue(failure.getMessage().contains("statementsPerTransaction +"), failure::getMessage);
    }
}
