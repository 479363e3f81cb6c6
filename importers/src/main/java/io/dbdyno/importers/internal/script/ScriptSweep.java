package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dbdyno.importers.internal.source.Reloads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gathers runs into one profile: user counts into a list, repeats into trials, and other differences into variants. */
final class ScriptSweep {
    private static final String USERS = "users";

    /** By the keys of a run, how often it is made at each user count. */
    private final Map<Map<String, Object>, Map<Integer, Integer>> groups = new LinkedHashMap<>();

    private final Reloads reloads = new Reloads();

    /** @param builds of the run's database, before the run */
    void add(Map<String, Object> keys, int users, long builds) {
        reloads.run(keys.getOrDefault("target.url", ""), builds);
        groups.computeIfAbsent(keys, first -> new LinkedHashMap<>()).merge(users, 1, Integer::sum);
    }

    /** Nested as in YAML. */
    Map<String, Object> profile(String description, Notes notes) {
        List<Map<String, Object>> variants = new ArrayList<>();
        groups.forEach((keys, repeats) -> {
            Map<String, Object> all = new LinkedHashMap<>(keys);
            all.put(USERS, List.copyOf(repeats.keySet()));
            all.replaceAll((key, value) -> key.equals("connections") ? Collections.max(repeats.keySet()) : value);
            variants.add(all);
        });
        Map<String, Object> shared = new LinkedHashMap<>(variants.get(0));
        variants.forEach(variant -> shared.entrySet().retainAll(variant.entrySet()));
        if (reloads.needed(notes::add)) {
            shared.put("target.reload", true);
        }

        Map<String, Object> profile = new LinkedHashMap<>(Map.of("description", description));
        profile.putAll(nested(shared));
        profile.put("trials", trials(notes));
        if (variants.size() > 1) {
            if (groups.keySet().stream().map(ScriptSweep::data).distinct().count()
                    > groups.keySet().stream()
                            .map(keys -> keys.get("target.url"))
                            .distinct()
                            .count()) {
                notes.add("The runs need different data in one database, so 'run' needs --replace.");
            }
            variants.forEach(variant -> variant.keySet().removeAll(shared.keySet()));
            profile.put(
                    "variants",
                    IntStream.range(0, variants.size())
                            .mapToObj(at -> named(variants.get(at), at + 1))
                            .toList());
        }
        return profile;
    }

    private int trials(Notes notes) {
        IntSummaryStatistics repeats = groups.values().stream()
                .flatMap(counts -> counts.values().stream())
                .mapToInt(Integer::intValue)
                .summaryStatistics();
        if (repeats.getMin() != repeats.getMax()) {
            notes.add("The runs are repeated from " + repeats.getMin() + " to " + repeats.getMax()
                    + " times. The profile gives each " + repeats.getMax() + " trials.");
        }
        return repeats.getMax();
    }

    private static List<?> data(Map<String, Object> keys) {
        return Stream.of("target.url", "workload.warehouses", "workload.history-key", "workload.storage-engine")
                .map(keys::get)
                .toList();
    }

    private static Map<String, Object> named(Map<String, Object> own, int number) {
        String name = own.entrySet().stream()
                .filter(key -> !key.getKey().equals(USERS) && !key.getKey().startsWith("target."))
                .map(key -> key.getKey().replaceFirst("^workload\\.", "") + "=" + key.getValue())
                .collect(joining(" "));
        Map<String, Object> variant = new LinkedHashMap<>(Map.of("name", name.isEmpty() ? "run " + number : name));
        variant.putAll(nested(own));
        return variant;
    }

    private static Map<String, Object> nested(Map<String, Object> flat) {
        Map<String, Object> tree = new LinkedHashMap<>();
        Map<String, Map<String, Object>> sections = new HashMap<>();
        flat.forEach((name, value) -> {
            String[] parts = name.split("\\.", 2);
            if (parts.length == 1) {
                tree.put(name, value);
            } else {
                sections.computeIfAbsent(parts[0], first -> new LinkedHashMap<>())
                        .put(parts[1], value);
                tree.put(parts[0], requireNonNull(sections.get(parts[0])));
            }
        });
        return tree;
    }
}
