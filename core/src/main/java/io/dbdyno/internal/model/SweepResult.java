package io.dbdyno.internal.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Throughput over the user counts of one series.
 *
 * @param peak the highest median
 * @param peakAmong the user counts that cannot be told from the peak, its own included
 * @param fit absent with fewer than five points, or if it is poor
 */
public record SweepResult(
        String series,
        String metric,
        int peakUsers,
        double peak,
        List<Integer> peakAmong,
        @Nullable Fit fit) {

    /** The other user counts that may be the true peak. */
    public List<Integer> rivals() {
        return peakAmong.stream().filter(users -> users != peakUsers).toList();
    }

    public SweepResult renamed(String newSeries) {
        return new SweepResult(newSeries, metric, peakUsers, peak, peakAmong, fit);
    }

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
