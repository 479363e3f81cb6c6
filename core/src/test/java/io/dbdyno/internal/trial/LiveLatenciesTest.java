package io.dbdyno.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.model.Histograms;
import java.util.stream.IntStream;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class LiveLatenciesTest {
    private final LiveLatencies live = new LiveLatencies(true);
    private final Histogram drained = Histograms.empty();

    @Test
    void eachDrainGivesWhatWasRecordedSinceTheLast() {
        for (int count : new int[] {300, 300, 1500, 0, 512, 513, 1}) {
            IntStream.rangeClosed(1, count).forEach(live::record);
            drained.reset();
            live.drain(drained);

            assertThat(drained.getTotalCount()).isEqualTo(count);
            assertThat(IntStream.rangeClosed(1, count)).allMatch(value -> drained.getCountAtValue(value) == 1);
        }
    }

    @Test
    void nothingIsLostOrRepeatedWhileBothThreadsRun() {
        Thread user = new Thread(() -> IntStream.range(0, 300_000).forEach(n -> live.record(n % 1000)));
        user.start();
        while (user.isAlive()) {
            live.drain(drained);
        }
        live.drain(drained);

        assertThat(IntStream.range(0, 1000)).allMatch(value -> drained.getCountAtValue(value) == 300);
    }
}
