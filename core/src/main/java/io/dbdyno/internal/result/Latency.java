package io.dbdyno.internal.result;

import java.util.function.DoubleUnaryOperator;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Latency in milliseconds. */
public record Latency(
        long count, double min, double p50, double p90, double p95, double p99, double p999, double max, double mean) {
    private static final double NANOS_PER_MILLI = 1e6;

    /** From a histogram of nanoseconds; absent if it is empty. */
    public static @Nullable Latency of(Histogram nanos) {
        if (nanos.getTotalCount() == 0) {
            return null;
        }
        DoubleUnaryOperator at = percentile -> nanos.getValueAtPercentile(percentile) / NANOS_PER_MILLI;
        return new Latency(
                nanos.getTotalCount(),
                nanos.getMinValue() / NANOS_PER_MILLI,
                at.applyAsDouble(50),
                at.applyAsDouble(90),
                at.applyAsDouble(95),
                at.applyAsDouble(99),
                at.applyAsDouble(99.9),
                nanos.getMaxValue() / NANOS_PER_MILLI,
                Math.round(nanos.getMean()) / NANOS_PER_MILLI);
    }
}
