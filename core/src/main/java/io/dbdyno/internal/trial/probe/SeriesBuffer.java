package io.dbdyno.internal.trial.probe;

import io.dbdyno.internal.model.Series;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Collects a trial's samples in a fixed amount of memory. Past {@link #CAPACITY} of them (68 minutes), neighbours are
 * merged: latencies by their maximum, so that a stall stays visible, and the rest by their mean.
 */
public final class SeriesBuffer {
    static final int CAPACITY = 4096;
    private static final Set<String> PEAKS = Set.of("p99", "max");
    private static final MathContext STORED_DIGITS = new MathContext(5);

    private final double[] seconds = new double[CAPACITY];
    private final Map<String, float[]> columns = new TreeMap<>();
    private int size;
    private int samplesPerPoint = 1;
    private int samplesInLastPoint = 1;

    public void add(double second, Map<String, Double> figures) {
        if (samplesInLastPoint == samplesPerPoint) {
            if (size == CAPACITY) {
                halve();
            }
            size++;
            samplesInLastPoint = 0;
        }
        int point = size - 1;
        samplesInLastPoint++;
        seconds[point] = second;
        figures.forEach((name, value) -> {
            float[] column = columns.computeIfAbsent(name, absent -> {
                float[] empty = new float[CAPACITY];
                Arrays.fill(empty, Float.NaN);
                return empty;
            });
            column[point] = merge(name, column[point], value.floatValue(), 1f / samplesInLastPoint);
        });
    }

    private void halve() {
        size /= 2;
        for (int point = 0; point < size; point++) {
            seconds[point] = seconds[2 * point + 1];
        }
        columns.forEach((name, column) -> {
            for (int point = 0; point < size; point++) {
                column[point] = merge(name, column[2 * point], column[2 * point + 1], 0.5f);
            }
            Arrays.fill(column, size, CAPACITY, Float.NaN);
        });
        samplesPerPoint *= 2;
    }

    private static float merge(String name, float old, float added, float weight) {
        if (Float.isNaN(old) || Float.isNaN(added)) {
            return Float.isNaN(old) ? added : old;
        }
        return PEAKS.contains(name) ? Math.max(old, added) : old + (added - old) * weight;
    }

    public Series toSeries(double rampupSeconds) {
        Map<String, List<@Nullable Double>> stored = new LinkedHashMap<>();
        columns.forEach((name, column) -> {
            List<@Nullable Double> values = new ArrayList<>(size);
            for (int point = 0; point < size; point++) {
                values.add(
                        Float.isFinite(column[point])
                                ? (Double) new BigDecimal(column[point], STORED_DIGITS).doubleValue()
                                : null);
            }
            stored.put(name, values);
        });
        return new Series(
                rampupSeconds,
                Arrays.stream(seconds, 0, size)
                        .map(second -> Math.round(second * 1000) / 1000.0)
                        .boxed()
                        .toList(),
                stored);
    }
}
