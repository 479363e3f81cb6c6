package io.dbdyno.report.internal;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.Shell;
import io.dbdyno.internal.profile.ExperimentKeys;
import io.dbdyno.internal.profile.Key;
import io.dbdyno.internal.profile.Planner;
import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.result.ResultFile;
import io.dbdyno.internal.result.ResultFolder;
import io.dbdyno.internal.result.VariantResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Commands that run a result's variants again, for a reader who has the report but not its folder. */
public final class Repeat {
    private static final String RUN = "java -jar bench.jar run";

    private Repeat() {}

    /** One command where the variants form a matrix; else the stored profile; for merged results, one per series. */
    public static List<String> commands(ResultFile result) {
        if (result.startedAt() != null) {
            return List.of(
                    matrix(result.variants(), result.settings()).orElse(RUN + " --profile " + ResultFolder.PROFILE));
        }
        return result.variants().stream()
                .collect(groupingBy(VariantResult::series, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(series -> matrix(
                        series,
                        Settings.EMPTY.with(
                                ExperimentKeys.TRIALS,
                                Math.max(1, series.get(0).trials().size())))
                        .stream())
                .distinct()
                .toList();
    }

    private static Optional<String> matrix(List<VariantResult> variants, Settings experiment) {
        Map<String, Set<Object>> values = new LinkedHashMap<>();
        variants.forEach(variant -> variant.settings()
                .values()
                .forEach((key, value) -> values.computeIfAbsent(key, absent -> new LinkedHashSet<>())
                        .add(value)));
        double combinations = values.values().stream().mapToDouble(Set::size).reduce(1, (a, b) -> a * b);
        if (combinations != variants.size()
                || variants.stream().map(VariantResult::settings).distinct().count() != variants.size()
                || variants.stream()
                        .anyMatch(variant -> variant.settings().values().size() != values.size())
                || values.values().stream().flatMap(Set::stream).anyMatch(List.class::isInstance)) {
            return Optional.empty();
        }
        experiment.values().forEach((key, value) -> values.put(key, Set.of(value)));
        Map<String, String> defaults = new HashMap<>();
        Planner.keys().forEach(key -> printedDefault(key).ifPresent(value -> defaults.put(key.name(), value)));
        List<String> words = new ArrayList<>();
        values.forEach((key, each) -> {
            String text = each.size() == 1
                    ? each.iterator().next().toString()
                    : each.stream()
                            .map(value -> value.toString().replace(",", "\\,"))
                            .collect(joining(","));
            if (List.of("users", "rampup", "duration", "trials").contains(key)) {
                words.addAll(List.of("--" + key, text));
            } else if (!text.equals(defaults.get(key))) {
                words.addAll(List.of(each.size() == 1 ? "--set" : "--vary", key + "=" + text));
            }
        });
        return Optional.of(RUN + " " + Shell.line(words));
    }

    private static <T> Optional<String> printedDefault(Key<T> key) {
        return key.fallback().map(value -> key.print(value).toString());
    }
}
