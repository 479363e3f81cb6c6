package io.dbdyno.internal.target.jdbc;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The set-ups of unmarked data on the user's servers. We cannot undo one, so a database gets one, once. */
final class SetUps {
    private final Map<Variant, Object> places = new HashMap<>();
    private final Set<Object> done = new HashSet<>();

    /** Refuses, before any has run, set-ups that would be measured on top of each other. */
    SetUps(List<Variant> variants, Function<Settings, HeldDatabase> databases) {
        Map<Object, List<Variant>> sharing = new LinkedHashMap<>();
        for (Variant variant : variants) {
            if (origin(variant).isPresent()) {
                Object place = databases.apply(variant.settings()).identity();
                places.put(variant, place);
                sharing.computeIfAbsent(place, absent -> new ArrayList<>()).add(variant);
            }
        }
        for (List<Variant> group : sharing.values()) {
            Variant first = group.get(0);
            for (Variant other : group) {
                if (!origin(other).equals(origin(first)) && !group.stream().allMatch(SetUps::reloads)) {
                    throw new BadInputException("'" + first.name() + "' and '" + other.name()
                            + "' have different set-ups in "
                            + databases.apply(first.settings()).database().describe()
                            + ", where each would be measured with what the other left.\nUse a managed target or a database for each;"
                            + " or make each set-up undo the other, and set target.reload=true.");
                }
            }
        }
    }

    /** Whether the variant's set-up has yet to run in this experiment. It then counts as run. */
    boolean claim(Variant variant) {
        return !reloads(variant) && done.add(places.getOrDefault(variant, variant));
    }

    private static boolean reloads(Variant variant) {
        return variant.settings().get(JdbcKeys.RELOAD);
    }

    private static Optional<Object> origin(Variant variant) {
        return ConfiguredWorkload.of(variant.settings()).data().unmarked();
    }
}
