package com.example;

import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.dbdyno.Experiment;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.workloads.Tprocc;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

/** The library needs no extension: the same call works in a main method. */
@Isolated
class Lesson7LibraryTest {
    @Test
    void runsWithoutTheExtension() {
        Result result = Experiment.of(Tprocc.warehouses(1))
                .on(Target.embedded())
                .users(1)
                .rampup(ofSeconds(2))
                .duration(ofSeconds(5))
                .trials(2)
                .run();

        assertEquals(2, result.variant().validTrials(), result::toString);
    }
}
