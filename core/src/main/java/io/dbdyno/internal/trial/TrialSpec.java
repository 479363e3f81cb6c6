package io.dbdyno.internal.trial;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.ShapeKeys;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.shape.Shape;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A trial to be run, here or on a remote host.
 *
 * @param block from 1; 0 is a warm-up, which is discarded
 * @param seed of the users; the same for every variant in a block
 * @param rate of arrivals, where a search has chosen it
 * @param connections of the pool, or the users at a rate, where they have been fitted to the need or to the server
 */
public record TrialSpec(
        Variant variant,
        int block,
        long seed,
        @Nullable Double rate,
        @Nullable Integer connections) {
    public TrialSpec(Variant variant, int block, long seed) {
        this(variant, block, seed, null, null);
    }

    public TrialSpec at(double perSecond) {
        return new TrialSpec(variant, block, seed, perSecond, connections);
    }

    public TrialSpec withConnections(int count) {
        return new TrialSpec(variant, block, seed, rate, count);
    }

    /** The same trial of a variant whose keys were adjusted. */
    public TrialSpec of(Variant adjusted) {
        return new TrialSpec(adjusted, block, seed, rate, connections);
    }

    public Shape shape() {
        Shape shape =
                new Shape(rate == null ? variant.settings() : variant.settings().with(ShapeKeys.RATE, rate));
        return connections == null ? shape : shape.withConnections(connections);
    }

    public Duration rampup() {
        return variant.settings().get(Keys.RAMPUP);
    }

    /** The most time that it is measured for, unless it ends by completion. */
    public Duration duration() {
        return variant.settings().get(Keys.DURATION);
    }

    /** Its idle time, ramp-up and measurement. */
    public Duration length() {
        return variant.settings()
                .find(Keys.IDLE)
                .orElse(Duration.ZERO)
                .plus(rampup())
                .plus(duration());
    }

    public boolean isWarmup() {
        return block == 0;
    }
}
