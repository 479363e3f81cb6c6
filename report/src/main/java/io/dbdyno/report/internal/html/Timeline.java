package io.dbdyno.report.internal.html;

import io.dbdyno.internal.model.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.hipparchus.stat.descriptive.rank.Median;
import org.jspecify.annotations.Nullable;

/**
 * A variant's trials over time. Time counts from the start of measurement, so unequal ramp-ups line up.
 *
 * @param step the seconds that one point averages
 */
record Timeline(List<Series> trials, double step) {
    /** More points than this to a line would only add to the file's size. */
    private static final int MAX_POINTS = 450;

    static Timeline of(List<Series> trials) {
        double longest = trials.stream()
                .flatMap(series -> series.seconds().stream())
                .mapToDouble(at -> at)
                .max()
                .orElse(0);
        return new Timeline(trials, Math.max(1, Math.ceil(Math.floor(longest) / MAX_POINTS)));
    }

    double rampupSeconds() {
        return trials.stream().mapToDouble(Series::rampupSeconds).max().orElse(0);
    }

    /** A line for each trial. */
    List<List<Point>> each(String column) {
        return trials.stream()
                .map(series -> List.copyOf(steps(series, column).values()))
                .toList();
    }

    /** At each step, the median of the trials that measured it. */
    List<Point> median(String column) {
        Map<Long, List<Point>> byStep = new TreeMap<>();
        for (Series series : trials) {
            steps(series, column)
                    .forEach((at, point) -> byStep.computeIfAbsent(at, absent -> new ArrayList<>())
                            .add(point));
        }
        return byStep.values().stream()
                .map(points -> {
                    double[] values = points.stream()
                            .filter(Point::measured)
                            .mapToDouble(Point::y)
                            .toArray();
                    return new Point(points.get(0).x(), new Median().evaluate(values));
                })
                .toList();
    }

    private Map<Long, Point> steps(Series series, String column) {
        List<@Nullable Double> values = series.columns().getOrDefault(column, List.of());
        Map<Long, Mean> means = new TreeMap<>();
        double from = -series.rampupSeconds();
        for (int at = 0; at < values.size(); at++) {
            double to = series.seconds().get(at) - series.rampupSeconds();
            // A sample's middle decides its step, because its end wavers around the whole second.
            means.computeIfAbsent((long) Math.floor((from + to) / 2 / step), absent -> new Mean())
                    .add(from, to, values.get(at));
            from = to;
        }
        Map<Long, Point> points = new TreeMap<>();
        means.forEach((at, mean) -> points.put(at, mean.point()));
        return points;
    }

    /** Weighted by time, since a window's last sample may be short. */
    private static final class Mean {
        private double start = Double.POSITIVE_INFINITY;
        private double end;
        private double sum;
        private double seconds;

        void add(double from, double to, @Nullable Double value) {
            start = Math.min(start, from);
            end = to;
            if (value != null) {
                sum += value * (to - from);
                seconds += to - from;
            }
        }

        Point point() {
            return new Point((start + end) / 2, sum / seconds);
        }
    }
}
