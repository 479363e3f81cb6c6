package io.dbdyno.report.internal.html;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** An axis: the range that it spans, and the values that it marks. */
record Scale(double low, double high, boolean logarithmic, List<Double> ticks) {
    private static final int MAX_STEPS = 5;
    private static final double[] ROUND = {1, 2, 5};

    /** From zero to a round value that holds the highest. */
    static Scale fromZero(double highest) {
        return around(0, highest > 0 ? highest : 1);
    }

    /** Widened to round values. */
    static Scale around(double low, double high) {
        double step = step(low, high);
        double from = Math.floor(low / step) * step;
        double to = Math.max(Math.ceil(high / step) * step, from + step);
        return new Scale(from, to, false, multiples(step, from, to));
    }

    static Scale between(double low, double high) {
        double to = high > low ? high : low + 1;
        return new Scale(low, to, false, multiples(step(low, to), low, to));
    }

    /** Of positive values, with a little room at each end. */
    static Scale logarithmic(double lowest, double highest) {
        double room = Math.max(1.01, Math.pow(highest / lowest, 0.04));
        double low = Math.max(1e-12, lowest / room);
        double high = Math.min(1e12, Math.max(highest, low) * room);
        if (high / low < 5) {
            return new Scale(low, high, true, multiples(step(low, high), low, high));
        }
        double decades = Math.log10(high / low);
        int stride = (int) Math.ceil(decades / MAX_STEPS);
        List<Double> ticks = new ArrayList<>();
        for (int power = (int) Math.floor(Math.log10(low)); power <= Math.log10(high); power++) {
            for (double round : ROUND) {
                double tick = round * Math.pow(10, power);
                if (tick >= low && tick <= high && power % stride == 0 && (round == 1 || decades < 2.4)) {
                    ticks.add(tick);
                }
            }
        }
        return new Scale(low, high, true, ticks);
    }

    /** Marks these values instead, as far as their labels have room. */
    Scale marking(List<Double> ascending) {
        List<Double> kept = new ArrayList<>();
        for (double value : ascending) {
            if (kept.isEmpty() || share(value) - share(kept.get(kept.size() - 1)) > 0.08) {
                kept.add(value);
            }
        }
        return new Scale(low, high, logarithmic, kept);
    }

    /** How far along the axis a value lies, from 0 to 1. */
    double share(double value) {
        double within = Math.max(low, Math.min(high, value));
        return logarithmic ? Math.log(within / low) / Math.log(high / low) : (within - low) / (high - low);
    }

    /** Short, and exact to six digits: {@code 0.25}, {@code 1,500}, {@code 120k}, {@code 2.5M}. */
    String label(double tick) {
        double size = logarithmic ? tick : Math.max(high, -low);
        int thousands = tick == 0 || size < 1e4 ? 0 : size < 1e6 ? 1 : size < 1e9 ? 2 : 3;
        BigDecimal value = BigDecimal.valueOf(tick)
                .round(new MathContext(6))
                .movePointLeft(3 * thousands)
                .stripTrailingZeros();
        return String.format(Locale.ROOT, "%,." + Math.max(0, value.scale()) + "f", value)
                        .replace('-', '−')
                + List.of("", "k", "M", "G").get(thousands);
    }

    private static double step(double low, double high) {
        double least = (high > low ? high - low : 1) / MAX_STEPS;
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        return power
                * Arrays.stream(ROUND)
                        .filter(round -> round * power >= least * 0.999)
                        .findFirst()
                        .orElse(10);
    }

    private static List<Double> multiples(double step, double low, double high) {
        return LongStream.rangeClosed((long) Math.ceil(low / step - 1e-6), (long) Math.floor(high / step + 1e-6))
                .mapToObj(times -> times * step)
                .toList();
    }
}
