package io.dbdyno.internal.trial.probe;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.model.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SeriesBufferTest {
    @Test
    void whatWasNotMeasuredStaysAbsent() {
        SeriesBuffer buffer = new SeriesBuffer();
        buffer.add(1, Map.of("tps", 0.0));
        buffer.add(2, Map.of("tps", 5.0, "p99", 1.5));
        assertThat(buffer.toSeries(0).columns())
                .containsEntry("p99", Arrays.asList(null, 1.5))
                .containsEntry("tps", List.of(0.0, 5.0));
    }

    @Test
    void aDayFitsAndKeepsItsMeanAndItsWorstSecond() {
        SeriesBuffer buffer = new SeriesBuffer();
        for (int second = 1; second <= 86_400; second++) {
            buffer.add(second, Map.of("tps", second % 2 * 200.0, "p99", second == 777 ? 9000.0 : 1.0));
        }
        Series series = buffer.toSeries(0);
        assertThat(series.seconds()).hasSize(2700).endsWith(86_400.0);
        assertThat(series.columns().get("tps")).containsOnly(100.0);
        assertThat(series.columns().get("p99")).containsOnlyOnce(9000.0);
    }
}
