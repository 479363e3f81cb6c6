package io.dbdyno.importers.internal.log;

import io.dbdyno.internal.model.Series;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What was measured from one moment to another, in seconds. */
record Span(double from, double to, Map<String, Double> values) {
    /** Rows of spans, each in order, on one time axis. A value lasts as long as its span; between spans there is none. */
    static Series series(List<Span> first, List<Span> second) {
        List<Double> ends = Stream.concat(first.stream(), second.stream())
                .flatMap(span -> Stream.of(span.from, span.to))
                .filter(moment -> moment > 0)
                .distinct()
                .sorted()
                .toList();
        Map<String, List<@Nullable Double>> columns = new TreeMap<>();
        for (List<Span> row : List.of(first, second)) {
            int at = 0;
            for (Span span : row) {
                for (; at < ends.size() && ends.get(at) <= span.to; at++) {
                    if (ends.get(at) > span.from) {
                        for (Map.Entry<String, Double> value : span.values.entrySet()) {
                            columns.computeIfAbsent(
                                            value.getKey(),
                                            absent -> new ArrayList<>(
                                                    Collections.<@Nullable Double>nCopies(ends.size(), null)))
                                    .set(at, value.getValue());
                        }
                    }
                }
            }
        }
        return new Series(0, ends, columns);
    }

    /** Each value's mean over the time of the spans that have it, so a short span counts for little. */
    static Map<String, Double> means(List<Span> spans) {
        Map<String, Double> sums = new TreeMap<>();
        Map<String, Double> seconds = new TreeMap<>();
        for (Span span : spans) {
            span.values.forEach((name, value) -> {
                sums.merge(name, value * (span.to - span.from), Double::sum);
                seconds.merge(name, span.to - span.from, Double::sum);
            });
        }
        seconds.forEach((name, length) -> sums.computeIfPresent(name, (same, sum) -> sum / length));
        return sums;
    }
}
