package io.dbdyno.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.trial.probe.ServerMachine;
import io.dbdyno.internal.trial.probe.ThisMachine;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FarSamplerTest {
    private static final long SECOND = 1_000_000_000L;

    @ParameterizedTest
    @ValueSource(longs = {-400, 400})
    void theWindowIsFoundOnAClockThatIsDaysAwayDespiteASlowAnswer(long days) throws Exception {
        long origin = System.nanoTime();
        FarSampler sampler =
                new FarSampler(new Skewed(origin, Duration.ofDays(days).toNanos()));

        sampler.windowOpened(origin + 100 * SECOND);
        sampler.tick(10, origin + 110 * SECOND, true);

        // (110 * 110 - 100 * 100) / 10. A window that is off by t seconds is off by 2t.
        assertThat(sampler.window().get("squares")).isCloseTo(210, within(0.1));
    }

    /** Its counter is the square of the seconds since the origin. The first question takes a second to reach it. */
    private static final class Skewed implements ServerMachine {
        private final AtomicBoolean first = new AtomicBoolean(true);
        private final long origin;
        private final long skew;

        Skewed(long origin, long skew) {
            this.origin = origin;
            this.skew = skew;
        }

        @Override
        public ThisMachine.Description describe() {
            throw new UnsupportedOperationException();
        }

        @Override
        public long now() throws InterruptedException {
            if (first.getAndSet(false)) {
                Thread.sleep(1000);
            }
            return System.nanoTime() + skew;
        }

        @Override
        public void expectEdge(long nanos) {}

        @Override
        public Answer at(long nanos) throws InterruptedException {
            double seconds = (double) (nanos - skew - origin) / SECOND;
            return new Answer(new Reading(Map.of("squares", seconds * seconds), Map.of()), now());
        }
    }
}
