package io.dbdyno.internal.trial;

import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.shape.Shape;
import io.dbdyno.internal.shape.ShapeKeys;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A trial to be run, here or on a remote host.
 *
 * @param block from 1; 0 is a warm-up, which is discarded
 * @param seed of the users; the same for every variant in a block
 * @param rate of arrivals, where a search has chosen it
 */
public record TrialSpec(
        Variant variant, int block, long seed, @Nullable Double rate) {
    public TrialSpec(Variant variant, int block, long seed) {
        this(variant, block, seed, null);
    }

    public TrialSpec at(double perSecond) {
        return new TrialSpec(variant, block, seed, perSecond);
    }

    /** The same trial of a variant whose keys were adjusted. */
    public TrialSpec of(Variant adjusted) {
        return new TrialSpec(adjusted, block, seed, rate);
    }

    public Shape shape() {
        return new Shape(rate == null ? variant.settings() : variant.settings().with(ShapeKeys.RATE, rate));
    }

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
