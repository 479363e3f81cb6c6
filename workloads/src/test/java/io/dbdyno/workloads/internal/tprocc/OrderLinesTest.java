package io.dbdyno.workloads.internal.tprocc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class OrderLinesTest {
    @Test
    void oneOrderIn99IsDoomedAndOneLineIn100IsRemote() {
        SplittableRandom random = new SplittableRandom(1);
        OrderLines lines = new OrderLines();
        int orders = 9_900_000;
        int doomed = 0;
        int[] supplied = new int[4];
        for (int order = 0; order < orders; order++) {
            lines.draw(random, 5, 2, 3);
            doomed += lines.items[4] == 100_001 ? 1 : 0;
            supplied[lines.suppliers[0]]++;
        }

        // Three standard deviations.
        assertThat(doomed).isCloseTo(100_000, within(945));
        assertThat(supplied[1]).isCloseTo(49_500, within(670));
        assertThat(supplied[3]).isCloseTo(49_500, within(670));
    }
}
