package io.dbdyno.internal.result;

import org.jspecify.annotations.Nullable;

/**
 * Throughput over the user counts of one series.
 *
 * @param peak the highest median
 * @param fit absent with fewer than five points, or if it is poor
 */
public record Sweep(
        String series,
        String metric,
        int peakUsers,
        double peak,
        @Nullable Fit fit) {

    /**
     * The Universal Scalability Law: X(n) = perUser n / (1 + contention (n - 1) + coherency n (n - 1)).
     *
     * @param peakUsers where the curve peaks; absent if it only levels off
     */
    public record Fit(
            double perUser,
            double contention,
            double coherency,
            double rSquared,
            @Nullable Double peakUsers) {
        public double at(double users) {
            return perUser * users / (1 + contention * (users - 1) + coherency * users * (users - 1));
        }
    }
}
