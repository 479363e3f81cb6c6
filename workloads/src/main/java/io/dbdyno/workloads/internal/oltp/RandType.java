package io.dbdyno.workloads.internal.oltp;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.workloads.internal.sql.Distribution;
import java.util.List;
import java.util.random.RandomGenerator;

/** sysbench's distributions. */
enum RandType {
    UNIFORM,
    GAUSSIAN,
    SPECIAL,
    PARETO,
    ZIPFIAN;

    static final Key<RandType> KEY = Key.choice(
                    "workload.rand-type",
                    RandType.class,
                    "how ids are drawn: special, uniform, gaussian, pareto or zipfian")
            .orElse(SPECIAL);
    static final Key<RandType> AT_LOAD = Key.choice(
            "workload.prepare-rand-type",
            RandType.class,
            "how the loaded values of k are drawn; by default as rand-type");
    static final Key<Integer> ITERATIONS = Key.integer(
                    "workload.rand-spec-iter", 1, 1000, "gaussian and special: uniform draws that are averaged")
            .orElse(12);
    static final Key<Integer> HOT_IDS = Key.integer(
                    "workload.rand-spec-pct", 0, 100, "special: the width of the hot band, in percent of the ids")
            .orElse(1);
    static final Key<Integer> HOT_DRAWS = Key.integer(
                    "workload.rand-spec-res", 0, 100, "special: the percentage of draws from the hot band")
            .orElse(75);
    static final Key<Double> PARETO_H = Key.number(
                    "workload.rand-pareto-h",
                    0.001,
                    0.999,
                    "pareto: this share of the ids gets all but this share of the draws")
            .orElse(0.2);
    static final Key<Double> ZIPFIAN_EXP = Key.number("workload.rand-zipfian-exp", 0, 10, "zipfian: the exponent")
            .orElse(0.8);

    /** Draws from 0 to below the size. */
    Distribution over(long size, Settings settings) {
        return switch (this) {
            case UNIFORM -> new Distribution.Uniform(size);
            case GAUSSIAN -> new Bell(size, settings.get(ITERATIONS));
            case SPECIAL ->
                new Special(
                        size - 1,
                        new Bell(size - 1, settings.get(ITERATIONS)),
                        settings.get(HOT_IDS) / 100.0,
                        1 - settings.get(HOT_DRAWS) / 100.0);
            case PARETO -> Distribution.Pareto.of(size, 1 - settings.get(PARETO_H));
            case ZIPFIAN -> Distribution.Zipf.of(size, settings.get(ZIPFIAN_EXP));
        };
    }

    /** The keys that shape it. */
    List<Key<?>> parameters() {
        return switch (this) {
            case UNIFORM -> List.of();
            case GAUSSIAN -> List.of(ITERATIONS);
            case SPECIAL -> List.of(ITERATIONS, HOT_IDS, HOT_DRAWS);
            case PARETO -> List.of(PARETO_H);
            case ZIPFIAN -> List.of(ZIPFIAN_EXP);
        };
    }

    /** The mean of several uniform draws. */
    private record Bell(long width, int iterations) implements Distribution {
        @Override
        public long draw(RandomGenerator random) {
            double sum = 0;
            for (int i = 0; i < iterations; i++) {
                sum += random.nextDouble();
            }
            return (long) (width * (sum / iterations));
        }
    }

    /** The draw that picks the hot band also places the value in it, so the band's first part is never used. */
    private record Special(long last, Bell cold, double band, double coldShare) implements Distribution {
        @Override
        public long draw(RandomGenerator random) {
            double u = random.nextDouble();
            return u < coldShare
                    ? cold.draw(random)
                    : Math.min(last, (long) (last * (1 - band) / 2 + u * (last * band + 1)));
        }
    }
}
