package io.dbdyno.internal.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ReadingTest {
    @Test
    void aShareOfTheMachineEndsAtAHundredAndOtherRatesDoNot() {
        String far = Figures.ofClientHost(Figures.HOST_CPU);
        Reading before = new Reading(
                Map.of(Figures.HOST_CPU, 0.0, far, 0.0, Figures.HOST_STEAL, 0.0, Figures.HOST_DISK_READ, 0.0),
                Map.of());
        Reading after = new Reading(
                Map.of(Figures.HOST_CPU, 204.0, far, 201.0, Figures.HOST_STEAL, 6.0, Figures.HOST_DISK_READ, 204.0),
                Map.of());

        assertThat(after.since(before, 2))
                .isEqualTo(Map.of(
                        Figures.HOST_CPU, 100.0, far, 100.0, Figures.HOST_STEAL, 3.0, Figures.HOST_DISK_READ, 102.0));
    }
}
