package io.dbdyno.internal.experiment;

import io.dbdyno.internal.profile.Key;
import io.dbdyno.internal.profile.Variant;
import io.dbdyno.internal.result.TrialRecord;
import io.dbdyno.internal.result.Trials;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.target.Booking;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.TargetKind;
import io.dbdyno.internal.trial.TrialSpec;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** A target whose trials are seeded numbers. */
public final class SimulatedTarget implements TargetKind, OpenTarget {
    static final Key<Double> SPEED = Key.number("target.speed", 0, 1e9, "NOPM").orElse(1000.0);

    @Override
    public String name() {
        return "simulated";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(SPEED);
    }

    @Override
    public Outline outline(Booking booking, Context context) {
        return new Outline(List.of(), Duration.ZERO, Duration.ZERO);
    }

    @Override
    public OpenTarget open(Booking booking, Context context) {
        return this;
    }

    @Override
    public void prepare(Variant variant) {}

    @Override
    public TrialRecord run(TrialSpec trial) {
        double speed = trial.variant().settings().get(SPEED);
        return Trials.record(
                trial.block(),
                speed * Math.exp(0.03 * new SplittableRandom(trial.seed() + (long) speed).nextGaussian()));
    }

    @Override
    public void close() {}
}
