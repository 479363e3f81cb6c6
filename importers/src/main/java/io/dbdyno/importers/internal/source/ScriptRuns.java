package io.dbdyno.importers.internal.source;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** The runs of a script, and the profile that makes the same ones. A run's keys are by dotted name, without the users. */
public final class ScriptRuns {
    private static final String URL = JdbcKeys.URL.name();

    /** A run is known by how often its database has been loaded before it. */
    private final RunGroups<Map<String, Object>, Long> groups = new RunGroups<>();

    public void add(Map<String, Object> keys, int users, long loadsBefore) {
        groups.add(keys, users, loadsBefore);
    }

    /** The keys of each series. */
    public Set<Map<String, Object>> series() {
        return groups.series().keySet();
    }

    /** How often the variants are run. */
    public IntSummaryStatistics repeats() {
        return groups.variants().values().stream().mapToInt(List::size).summaryStatistics();
    }

    /**
     * What all runs share, and an entry under {@code variants} for each series' own keys, nested as in YAML.
     *
     * @param names makes an entry's name of its own keys, without the users, and its number
     */
    public Map<String, Object> profile(
            BiFunction<Map<String, Object>, Integer, String> names, Consumer<String> warnings) {
        boolean reloads = reloads(warnings);
        List<Map<String, Object>> each = new ArrayList<>();
        groups.series().forEach((keys, variants) -> {
            List<Integer> users = variants.stream().map(RunGroups.Group::users).toList();
            Map<String, Object> all = new LinkedHashMap<>(keys);
            all.put(Keys.USERS.name(), users);
            // A pool is never larger than its users.
            all.replace("connections", Collections.max(users));
            if (reloads && keys.containsKey(URL)) {
                all.put(JdbcKeys.RELOAD.name(), true);
            }
            each.add(all);
        });
        Map<String, Object> shared = new LinkedHashMap<>(each.get(0));
        each.forEach(all -> shared.entrySet().retainAll(all.entrySet()));
        Map<String, Object> profile = Plan.nested(shared);
        if (each.size() > 1) {
            List<Map<String, Object>> entries = new ArrayList<>();
            for (Map<String, Object> own : each) {
                own.keySet().removeAll(shared.keySet());
                Map<String, Object> nested = Plan.nested(own);
                own.remove(Keys.USERS.name());
                Map<String, Object> entry = new LinkedHashMap<>(Map.of("name", names.apply(own, entries.size() + 1)));
                entry.putAll(nested);
                entries.add(entry);
            }
            profile.put("variants", entries);
        }
        return profile;
    }

    /** Whether data is loaded again between runs. Only a URL counts: a managed server starts every trial afresh. */
    private boolean reloads(Consumer<String> warnings) {
        Map<Object, List<Long>> byUrl = new HashMap<>();
        groups.variants().forEach((variant, loads) -> {
            if (variant.series().containsKey(URL)) {
                byUrl.computeIfAbsent(variant.series().get(URL), url -> new ArrayList<>())
                        .addAll(loads);
            }
        });
        boolean reloads =
                byUrl.values().stream().anyMatch(loads -> Set.copyOf(loads).size() > 1);
        if (reloads
                && byUrl.values().stream().anyMatch(loads -> Set.copyOf(loads).size() < loads.size())) {
            warnings.accept("The script loads its data again before some runs, and the profile before every trial.");
        }
        return reloads;
    }
}
