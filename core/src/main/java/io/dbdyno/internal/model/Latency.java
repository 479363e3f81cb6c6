package io.dbdyno.internal.model;

import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Latency in milliseconds.
 *
 * @param lowerBoundsFrom the least age at which a transaction was cancelled or left unserved, if any was
 */
public record Latency(
        long count,
        double min,
        double p50,
        double p90,
        double p95,
        double p99,
        double p999,
        double max,
        double mean,
        @Nullable Double lowerBoundsFrom) {
    /** Why a figure is only a lower bound. */
    public static final String CUT_OFF = "transactions were cancelled or never served";

    private static final double NANOS_PER_MILLI = 1e6;

    /** From a histogram of nanoseconds; absent if it is empty. */
    public static @Nullable Latency of(Histogram nanos) {
        return of(nanos, DoubleStream.empty());
    }

    /** The same, where transactions of these ages in milliseconds are in it that never completed. */
    public static @Nullable Latency of(Histogram nanos, DoubleStream cutOffs) {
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
                Math.round(nanos.getMean()) / NANOS_PER_MILLI,
                cutOffs.boxed().min(Double::compare).orElse(null));
    }

    /** For a latency that merges theirs. */
    public static DoubleStream cutOffs(Stream<TransactionStats> parts) {
        return parts.flatMap(part -> Stream.ofNullable(part.latency()))
                .flatMap(part -> Stream.ofNullable(part.lowerBoundsFrom))
                .mapToDouble(millis -> millis);
    }

    /** Whether one of its percentiles might be higher, had every transaction been left to complete. */
    public boolean isLowerBound(double millis) {
        return lowerBoundsFrom != null && millis >= lowerBoundsFrom;
    }

    Latency withLowerBoundsFrom(double millis) {
        return new Latency(count, min, p50, p90, p95, p99, p999, max, mean, millis);
    }
}
