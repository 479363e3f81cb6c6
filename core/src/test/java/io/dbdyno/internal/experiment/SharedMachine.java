package io.dbdyno.internal.experiment;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.model.Latency;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialBuilder;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.CannotPauseException;
import io.dbdyno.internal.target.Capacity;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.target.TargetKind;
import io.dbdyno.internal.target.TargetRequest;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.Until;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/**
 * A target whose trials can take slices, on a machine whose speed wanders. Its time passes only as trials use it.
 * Like a server that is stopped, a trial fails the test if it works while another has not been paused.
 */
public final class SharedMachine implements TargetKind {
    static final Key<Double> TPS =
            Key.number("target.tps", 1, 1e9, "at full speed").orElse(1000.0);
    static final Key<Integer> ROOM =
            Key.integer("target.room", 1, 100, "trials at once").orElse(100);
    static final Key<Double> PAGES =
            Key.number("target.pages", 0, 1e9, "read for each transaction").orElse(0.0);
    static final Key<Double> REDO = Key.number("target.redo", 0, 1e9, "bytes for each transaction, into 1 GB")
            .orElse(1000.0);
    static final Key<Double> FADING = Key.number(
                    "target.fading", 0, 1, "the share of its speed that it loses in each block")
            .orElse(0.0);
    static final Key<Boolean> PAUSES =
            Key.flag("target.pauses", "whether it can").orElse(true);
    static final Key<Double> WARMING = Key.number("target.warming", 0, 1e9, "seconds in which its speed rises")
            .orElse(0.0);

    @Override
    public String name() {
        return "shared-machine";
    }

    @Override
    public List<Key<?>> keys() {
        return Key.declaredIn(SharedMachine.class);
    }

    @Override
    public Outline outline(TargetRequest request, Context context) {
        return new Outline(List.of(), Duration.ZERO, Duration.ofSeconds(1));
    }

    @Override
    public OpenTarget open(TargetRequest request, Context context) {
        return new Open(request.variants().get(0).settings());
    }

    private static final class Open implements OpenTarget {
        private final Settings settings;
        private final Random weather;
        private final Set<Simulated> open = new HashSet<>();
        private double slowness;

        Open(Settings settings) {
            this.settings = settings;
            this.weather = new Random(settings.get(Keys.SEED));
        }

        @Override
        public void prepare(Variant variant) {}

        @Override
        public Capacity capacity(List<Variant> variants) {
            return new Capacity(settings.get(ROOM), "the machine is small");
        }

        @Override
        public RunningTrial start(TrialSpec trial) {
            Simulated running = new Simulated(trial);
            open.add(running);
            assertThat(open).hasSizeLessThanOrEqualTo(settings.get(ROOM));
            return running;
        }

        @Override
        public void close() {
            assertThat(open).isEmpty();
        }

        private final class Simulated implements RunningTrial {
            private final TrialSpec spec;
            private boolean paused;
            private long rampup;
            private long measured;
            private double all;
            private double counted;

            Simulated(TrialSpec spec) {
                this.spec = spec;
            }

            /** The machine's speed varies by 10%, and forgets itself in about ten seconds. */
            private double work(long nanos) {
                paused = false;
                assertThat(open.stream().filter(trial -> !trial.paused)).hasSize(1);
                double done = 0;
                for (long at = 0; at < nanos; at += 100_000_000) {
                    slowness = 0.99 * slowness + 0.014 * weather.nextGaussian();
                    double warmth =
                            Math.min(1, Math.pow(2, 2 * ((rampup + measured + at) / 1e9 - settings.get(WARMING))));
                    done += warmth
                            * spec.variant().settings().get(TPS)
                            * Math.exp(-slowness)
                            * Math.min(100_000_000, nanos - at)
                            / 1e9;
                }
                all += done;
                return done;
            }

            @Override
            public void runFor(Duration time) {
                work(time.toNanos());
                rampup += time.toNanos();
            }

            @Override
            public boolean measure(Until until) {
                long nanos = Math.min(until.nanos(), spec.duration().toNanos() - measured);
                counted += work(nanos);
                measured += nanos;
                return measured < spec.duration().toNanos();
            }

            @Override
            public long pause() {
                if (!settings.get(PAUSES)) {
                    throw new CannotPauseException(new IOException("no freezer"));
                }
                paused = true;
                return (long) all;
            }

            @Override
            public TrialRecord finish() {
                close();
                Settings own = spec.variant().settings();
                double tps = counted * 1e9 / Math.max(1, measured) * Math.pow(1 - own.get(FADING), spec.block());
                Map<String, Double> figures = new HashMap<>(Map.of(
                        Figures.SERVER_BUFFER_POOL_READS,
                        tps * own.get(PAGES),
                        Figures.SERVER_REDO_BYTES,
                        tps * own.get(REDO),
                        Figures.SERVER_CHECKPOINT_LIMIT,
                        1e9));
                Optional.ofNullable(spec.slices())
                        .ifPresent(slices -> figures.put(Figures.SLICE, slices.sliceNanos() / 1e9));
                double millis = 2000 / own.get(TPS);
                Trial trial = new TrialBuilder(spec.block())
                        .start(spec.seed(), null, true)
                        .seconds(measured / 1e9)
                        .invalidReason(Thread.currentThread().isInterrupted() ? Trial.INTERRUPTED : null)
                        .latency(
                                Json.MAPPER.convertValue(
                                        Map.of("count", 1, "mean", millis, "p99", millis), Latency.class),
                                Map.of())
                        .metrics(Map.of("nopm", tps, "tps", tps))
                        .figures(figures)
                        .build();
                return new TrialRecord(trial, Map.of(), new Series(rampup / 1e9, List.of(), Map.of()), Map.of());
            }

            @Override
            public void close() {
                open.remove(this);
            }
        }
    }
}
