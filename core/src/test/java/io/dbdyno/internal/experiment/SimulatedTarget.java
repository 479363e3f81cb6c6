package io.dbdyno.internal.experiment;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Trials;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.Journal;
import io.dbdyno.internal.target.LeftBehindException;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.RentingTargetKind;
import io.dbdyno.internal.target.TargetRequest;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;

/** A target whose trials are seeded numbers. */
public final class SimulatedTarget implements RentingTargetKind {
    static final Key<Double> SPEED = Key.number("target.speed", 0, 1e9, "NOPM").orElse(1000.0);
    static final Key<String> MACHINE = Key.text("target.machine", "variants on different ones run in turn");
    static final Key<String> SEEN =
            Key.text("target.seen", "pinned: the machines that were used").list();
    static final Key<Boolean> LEAKS = Key.flag("target.leaks", "closing fails").orElse(false);

    @Override
    public String name() {
        return "simulated";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(SPEED, MACHINE, SEEN, LEAKS);
    }

    @Override
    public boolean hasLeftovers(Journal journal) {
        return false;
    }

    @Override
    public String machines(Settings settings) {
        return settings.find(MACHINE).orElse("");
    }

    @Override
    public Outline outline(TargetRequest booking, Context context) {
        return new Outline(List.of(), Duration.ZERO, Duration.ZERO);
    }

    @Override
    public OpenTarget open(TargetRequest booking, Context context) {
        return new OpenTarget() {
            @Override
            public void prepare(Variant variant) {
                variant.settings()
                        .find(MACHINE)
                        .ifPresent(machine -> booking.journal().pin(variant, SEEN, machine));
            }

            @Override
            public RunningTrial start(TrialSpec trial) {
                return new WholeTrial(() -> record(trial));
            }

            private TrialRecord record(TrialSpec trial) {
                double speed = trial.variant().settings().get(SPEED);
                return Trials.record(
                        trial.block(),
                        speed * Math.exp(0.03 * new SplittableRandom(trial.seed() + (long) speed).nextGaussian()));
            }

            @Override
            public void close() {
                if (booking.variants().get(0).settings().get(LEAKS)) {
                    throw new LeftBehindException("a machine is left");
                }
            }
        };
    }
}
