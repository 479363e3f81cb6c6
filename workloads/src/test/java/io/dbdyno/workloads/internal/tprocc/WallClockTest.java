package io.dbdyno.workloads.internal.tprocc;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;

class WallClockTest {
    @Test
    void givesLocalTimeInWholeSecondsAndFormatsEachSecondOnce() {
        Iterator<String> times =
                List.of("10:00:00.100", "10:00:00.999", "10:00:01.000").iterator();
        InstantSource source = () -> Instant.parse("2024-02-29T" + times.next() + "Z");
        WallClock clock = new WallClock(source.withZone(ZoneOffset.ofHours(5)));

        String first = clock.now();

        assertThat(first).isEqualTo("2024-02-29 15:00:00");
        assertThat(clock.now()).isSameAs(first);
        assertThat(clock.now()).isEqualTo("2024-02-29 15:00:01");
    }
}
