package io.dbdyno.report.internal;

import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.Latency;
import io.dbdyno.internal.model.RatioWords;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;

/** Figures as people read them, the same in every locale. */
public final class Numbers {
    private static final MathContext THREE_DIGITS = new MathContext(3, RoundingMode.HALF_UP);

    private Numbers() {}

    public static String count(long value) {
        return String.format(Locale.ROOT, "%,d", value);
    }

    /** Whole from 100 up, and three significant digits below, so that a small figure never reads as zero. */
    public static String figure(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        if (value == 0 || Math.abs(value) >= 99.95) {
            return count(Math.round(value));
        }
        BigDecimal rounded = BigDecimal.valueOf(value).round(THREE_DIGITS);
        return rounded.setScale(rounded.scale() + THREE_DIGITS.getPrecision() - rounded.precision())
                .toPlainString();
    }

    public static String range(double min, double max) {
        return figure(min) + ".." + figure(max);
    }

    public static String millis(double value) {
        return figure(value) + " ms";
    }

    /** From a value that is already in percent. */
    public static String percent(double value) {
        return String.format(Locale.ROOT, value < 9.95 ? "%.1f%%" : "%.0f%%", value);
    }

    /** A ratio as a signed change: {@code +28%}, {@code -1.5%}. */
    public static String change(double ratio) {
        return RatioWords.change(ratio, Math.abs(ratio - 1) < 0.0995 ? 1 : 0);
    }

    /** Empty if the comparison has none. */
    public static String interval(ComparisonResult comparison) {
        Double low = comparison.low();
        Double high = comparison.high();
        return low == null || high == null ? "" : RatioWords.interval(low, high, Numbers::change);
    }

    /** With its level, and with each end as the function writes it. */
    static String interval(ComparisonResult comparison, double scale, DoubleFunction<String> end) {
        Double low = comparison.low();
        Double high = comparison.high();
        return low == null || high == null
                ? ""
                : RatioWords.interval(low * scale, high * scale, end) + " (" + level(comparison.level()) + ")";
    }

    /** {@code 2, 4 or 16}. */
    static String anyOf(List<Integer> counts) {
        return counts.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", "))
                .replaceFirst(", (\\d+)$", " or $1");
    }

    /** {@code 95%}, {@code 98.33%}. */
    public static String level(double level) {
        return BigDecimal.valueOf(level * 100)
                        .setScale(level > 0.999 ? 4 : 2, RoundingMode.HALF_UP)
                        .stripTrailingZeros()
                        .toPlainString()
                + "%";
    }

    /** A ratio as itself: {@code 1.284}. */
    public static String ratio(double ratio) {
        return String.format(Locale.ROOT, "%.3f", ratio);
    }

    /** One of a latency's percentiles, marked if it is only a lower bound. */
    public static String figure(Latency of, double millis) {
        return mark(of, millis) + figure(millis);
    }

    static String mark(Latency of, double millis) {
        return of.isLowerBound(millis) ? ">=" : "";
    }
}
