package io.dbdyno.importers.internal.source;

import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.key.Keys;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Folds another tool's runs into variants. Runs that differ in nothing but the user count are a series, each count is a
 * variant, and its runs are its trials. Everything is in the order of its first run.
 *
 * @param <S> equal for the runs of one series
 * @param <R> a run
 */
public final class RunGroups<S, R> {
    /** What the runs of one variant have in common. */
    public record Group<S>(S series, int users) {}

    private final Map<Group<S>, List<R>> variants = new LinkedHashMap<>();
    private final Map<S, List<Group<S>>> series = new LinkedHashMap<>();

    /** A name made of those of the keys that have a value, such as {@code oltp_insert tables=4}. */
    public static String label(Map<String, Object> values, Stream<String> keys) {
        return keys.filter(values::containsKey)
                .map(key -> (key.equals(Keys.WORKLOAD.name()) ? "" : key.substring(key.indexOf('.') + 1) + "=")
                        + values.get(key))
                .collect(joining(" "));
    }

    public void add(S alike, int users, R run) {
        variants.computeIfAbsent(new Group<>(alike, users), group -> {
                    series.computeIfAbsent(alike, first -> new ArrayList<>()).add(group);
                    return new ArrayList<>();
                })
                .add(run);
    }

    /** Each with its runs. */
    public Map<Group<S>, List<R>> variants() {
        return variants;
    }

    /** Each with its variants. */
    public Map<S, List<Group<S>>> series() {
        return series;
    }
}
