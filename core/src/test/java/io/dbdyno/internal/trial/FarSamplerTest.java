package io.dbdyno.internal.trial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.trial.probe.ServerMachine;
import io.dbdyno.internal.trial.probe.ThisMachine;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The far machine's counter is the square of the seconds on the test's clock. The first question takes a second to reach it. */
class FarSamplerTest implements Ticker {
    private static final long SECOND = 1_000_000_000L;

    private final TrialState state = new TrialState(this, 0);
    private volatile long now;
    private long skew;

    @ParameterizedTest
    @ValueSource(longs = {-400, 400})
    void theWindowIsFoundOnAClockThatIsDaysAwayDespiteASlowAnswer(long days) throws InterruptedException {
        skew = Duration.ofDays(days).toNanos();
        FarSampler sampler = new FarSampler(new Far(), state);
        state.start();

        now = 100 * SECOND;
        sampler.windowOpened();
        sampler.window();
        now = 110 * SECOND;
        sampler.tick(10, true);

        // (110 * 110 - 100 * 100) / 10. A window that is off by t seconds is off by 2t.
        assertThat(sampler.window().get("squares")).isCloseTo(210, within(0.001));
    }

    @Test
    void aPauseIsLeftOut() throws InterruptedException {
        FarSampler sampler = new FarSampler(new Far(), state);
        state.start();

        now = 10 * SECOND;
        sampler.windowOpened();
        sampler.window();
        now = 12 * SECOND;
        state.hold();
        sampler.pause();
        now = 50 * SECOND;
        sampler.resume();
        state.start();
        now = 53 * SECOND;
        sampler.tick(5, true);

        // (144 - 100 + 2809 - 2500) / 5
        assertThat(sampler.window().get("squares")).isCloseTo(70.6, within(0.001));
    }

    @Override
    public long now() {
        return now;
    }

    @Override
    public void waitUntil(long nanos) {
        now = nanos;
    }

    private final class Far implements ServerMachine {
        @Override
        public ThisMachine.Description describe() {
            throw new UnsupportedOperationException();
        }

        @Override
        public long now() {
            if (now == 0) {
                waitUntil(SECOND);
            }
            return now + skew;
        }

        @Override
        public void expectEdge(long nanos) {}

        @Override
        public Answer at(long nanos) {
            double seconds = (double) Math.min(now, nanos - skew) / SECOND;
            return new Answer(new Reading(Map.of("squares", seconds * seconds), Map.of()), now());
        }
    }
}
