package io.dbdyno.workloads.internal.sql;

import java.util.random.RandomGenerator;

/** Draws whole numbers from 0 to below a size. StrictMath makes a seed give the same data on every machine. */
public interface Distribution {
    long draw(RandomGenerator random);

    /** Each number as often as the next. */
    record Uniform(long size) implements Distribution {
        @Override
        public long draw(RandomGenerator random) {
            return random.nextLong(size);
        }
    }

    /** A share of the draws falls on the lowest {@code 1 - share} of the numbers, and likewise within those. */
    record Pareto(long size, double power) implements Distribution {
        public static Pareto of(long size, double share) {
            return new Pareto(size, StrictMath.log(1 - share) / StrictMath.log(share));
        }

        @Override
        public long draw(RandomGenerator random) {
            return Math.min(size - 1, (long) (size * StrictMath.pow(random.nextDouble(), power)));
        }
    }

    /**
     * Rank k is drawn in proportion to {@code k^-exponent}, exactly and with no table, by Hörmann and Derflinger's
     * rejection-inversion: a point under the curve is kept if it lies in the last {@code k^-exponent} of its rank's area.
     */
    record Zipf(long size, double exponent, double from, double to) implements Distribution {
        public static Zipf of(long size, double exponent) {
            return new Zipf(size, exponent, area(1.5, exponent) - 1, area(size + 0.5, exponent));
        }

        @Override
        public long draw(RandomGenerator random) {
            double rise = 1 - exponent;
            while (true) {
                double point = random.nextDouble(from, to);
                double x = StrictMath.exp(rise == 0 ? point : StrictMath.log1p(point * rise) / rise);
                long rank = Math.max(1, Math.min(size, Math.round(x)));
                if (x >= rank || point >= area(rank + 0.5, exponent) - StrictMath.pow((double) rank, -exponent)) {
                    return rank - 1;
                }
            }
        }

        /** The integral of the curve from 1 to x. */
        private static double area(double x, double exponent) {
            double rise = 1 - exponent;
            return rise == 0 ? StrictMath.log(x) : StrictMath.expm1(rise * StrictMath.log(x)) / rise;
        }
    }
}
