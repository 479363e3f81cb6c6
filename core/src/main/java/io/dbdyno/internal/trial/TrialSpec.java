package io.dbdyno.internal.trial;

import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.profile.Variant;
import java.time.Duration;

/**
 * A trial to be run, here or on a remote host.
 *
 * @param block from 1; 0 is a warm-up, which is discarded
 * @param seed of the users; the same for every variant in a block
 */
public record TrialSpec(Variant variant, int block, long seed) {
    /** Its idle time, ramp-up and measurement. */
    public Duration length() {
        Settings settings = variant.settings();
        return settings.find(Keys.IDLE)
                .orElse(Duration.ZERO)
                .plus(settings.get(Keys.RAMPUP))
                .plus(settings.get(Keys.DURATION));
    }

    public boolean isWarmup() {
        return block == 0;
    }
}
