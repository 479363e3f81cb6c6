package io.dbdyno.importers.internal.log;

import static java.util.stream.Collectors.joining;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.ServerFacts;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts runs into variants. Only runs that differ in nothing but the user count share a series. */
final class Pools {
    private static final int MOST_VARIANTS = 1_000;
    private static final int MOST_NAMED = 3;

    /** A variant and its runs, in order. */
    record Pool(Variant variant, List<LoggedRun> runs) {}

    /** Each series' runs with a result. */
    private final List<List<LoggedRun>> series = new ArrayList<>();

    private final Map<Map<String, Object>, List<Integer>> byDescription = new HashMap<>();
    private final Map<LoggedRun, Integer> seriesOf = new HashMap<>();

    private Pools() {}

    /** A run without a result joins the series of a neighbour in its file that it does not contradict, or is left out. */
    static List<Pool> of(List<LoggedRun> runs) {
        Pools pools = new Pools();
        runs.stream().filter(LoggedRun::hasResult).forEach(pools::add);
        Map<List<Integer>, List<LoggedRun>> variants = new LinkedHashMap<>();
        for (int at = 0; at < runs.size(); at++) {
            LoggedRun run = runs.get(at);
            pools.place(runs, at)
                    .ifPresent(index -> variants.computeIfAbsent(List.of(index, run.users), absent -> new ArrayList<>())
                            .add(run));
            requireFew(variants.size());
        }
        List<Map<String, Object>> settings =
                pools.series.stream().map(Pools::settings).toList();
        List<String> names = pools.names(settings);
        List<Pool> result = new ArrayList<>();
        variants.forEach((key, members) -> {
            String name = names.get(key.get(0));
            result.add(new Pool(
                    new Variant(
                            (names.size() == 1 ? "" : name + " ") + "users=" + key.get(1),
                            name,
                            new Settings(settings.get(key.get(0))).with(Keys.USERS.name(), key.get(1))),
                    members));
        });
        return result;
    }

    private static void requireFew(int variants) {
        if (variants > MOST_VARIANTS) {
            throw new BadInputException(
                    "The runs make more variants than the limit of 1,000.\nImport them in several results.");
        }
    }

    private void add(LoggedRun run) {
        List<Integer> alike = byDescription.computeIfAbsent(description(run), absent -> new ArrayList<>());
        int index = alike.stream()
                .filter(at -> sameLength(series.get(at).get(0), run))
                .findFirst()
                .orElse(series.size());
        if (index == series.size()) {
            series.add(new ArrayList<>());
            alike.add(index);
            requireFew(series.size());
        }
        series.get(index).add(run);
        seriesOf.put(run, index);
    }

    private Optional<Integer> place(List<LoggedRun> runs, int at) {
        LoggedRun run = runs.get(at);
        if (run.hasResult() || run.users == 0) {
            return Optional.ofNullable(seriesOf.get(run));
        }
        Set<Map.Entry<String, Object>> known = description(run).entrySet();
        return IntStream.of(at - 1, at + 1)
                .filter(near -> near >= 0 && near < runs.size())
                .mapToObj(runs::get)
                .filter(near -> near.hasResult()
                        && near.file.equals(run.file)
                        && description(near).entrySet().containsAll(known))
                .findFirst()
                .map(seriesOf::get);
    }

    private static Map<String, Object> description(LoggedRun run) {
        Map<String, Object> all = new TreeMap<>(run.settings);
        all.putAll(run.facts);
        if (!run.workload.isEmpty()) {
            all.put(Keys.WORKLOAD.name(), run.workload);
        }
        return all;
    }

    /** sysbench prints no limit, only what it reached: a time, which it overruns a little, or a count. */
    private static boolean sameLength(LoggedRun one, LoggedRun other) {
        double overrun = one.seconds > other.seconds ? one.overrun : other.overrun;
        return Math.abs(one.seconds - other.seconds) <= overrun
                || (one.transactions != null && one.transactions.equals(other.transactions));
    }

    private static Map<String, Object> settings(List<LoggedRun> runs) {
        Map<String, Object> settings = new LinkedHashMap<>(Map.of(Keys.WORKLOAD.name(), runs.get(0).workload));
        settings.putAll(runs.get(0).settings);
        long whole = (long) (runs.stream().mapToDouble(run -> run.seconds).min().orElse(0) + 0.01);
        if (whole > 0
                && whole < Integer.MAX_VALUE
                && runs.stream().allMatch(run -> run.seconds - (double) whole <= run.overrun)) {
            settings.putIfAbsent(Keys.DURATION.name(), Units.format(Duration.ofSeconds(whole)));
        }
        return settings;
    }

    /** By the first few things that tell the series apart. */
    private List<String> names(List<Map<String, Object>> settings) {
        List<Map<String, Object>> all = new ArrayList<>();
        for (int at = 0; at < series.size(); at++) {
            all.add(description(series.get(at).get(0)));
            all.get(at).putAll(settings.get(at));
        }
        List<String> keys = new ArrayList<>();
        Stream.concat(
                        Stream.of(
                                Keys.WORKLOAD.name(), ServerFacts.ENGINE, "workload.warehouses", Keys.DURATION.name()),
                        all.stream().flatMap(each -> each.keySet().stream()).sorted())
                .distinct()
                .forEachOrdered(key -> {
                    long before = all.stream()
                            .map(each -> label(each, keys))
                            .distinct()
                            .count();
                    keys.add(key);
                    if (keys.size() > MOST_NAMED
                            || all.stream()
                                            .map(each -> label(each, keys))
                                            .distinct()
                                            .count()
                                    == before) {
                        keys.remove(key);
                    }
                });
        Set<String> taken = new HashSet<>();
        return all.stream()
                .map(each -> Names.unique(
                        label(each, keys).isEmpty()
                                ? String.valueOf(each.get(Keys.WORKLOAD.name()))
                                : label(each, keys),
                        taken))
                .toList();
    }

    private static String label(Map<String, Object> description, List<String> keys) {
        return keys.stream()
                .filter(description::containsKey)
                .map(key -> (key.equals(Keys.WORKLOAD.name()) ? "" : key.substring(key.indexOf('.') + 1) + "=")
                        + description.get(key))
                .collect(joining(" "));
    }
}
