package io.dbdyno.internal.profile;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Services;
import io.dbdyno.internal.run.Passwords;
import io.dbdyno.internal.target.TargetKind;
import io.dbdyno.internal.workload.WorkloadKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Validates a profile, once, and expands it into variants. It touches no server. */
public final class Planner {
    static final int MAX_VARIANTS = 2000;
    static final String URL_KEY = "target.url";

    private Planner() {}

    /** Passwords in URLs are moved to {@code passwords}, so the plan holds none. */
    public static Plan plan(Profile profile, Passwords passwords) {
        List<Part> parts = profile.parts();
        List<Variant> variants = new ArrayList<>();
        List<Map<String, Object>> resolved = new ArrayList<>();
        Map<String, Entry> shared = new LinkedHashMap<>();
        Set<String> labels = new HashSet<>();
        for (Part part : parts) {
            String label = parts.size() > 1 || part.named() ? unique(part.name(), labels) : "";
            Matrix matrix = new Matrix(part, label, passwords);
            variants.addAll(matrix.variants());
            if (variants.size() > MAX_VARIANTS) {
                throw new BadInputException("The experiment has more than " + MAX_VARIANTS + " variants.\nSplit it.");
            }
            Map<String, Object> keys =
                    new LinkedHashMap<>(label.isEmpty() ? Map.of() : Map.of(ProfileReader.NAME, label));
            keys.putAll(matrix.resolved());
            resolved.add(keys);
            part.entries().forEach(shared::putIfAbsent);
        }
        Settings settings = new Validator(ExperimentKeys.ALL, passwords).settings(shared.values());
        boolean compares = variants.stream().map(Variant::users).distinct().count() < variants.size();
        int trials = settings.find(ExperimentKeys.TRIALS).orElse(compares ? 5 : 3);
        return new Plan(
                profile.description().orElse(null),
                settings.with(ExperimentKeys.TRIALS, trials),
                List.copyOf(variants),
                List.copyOf(resolved));
    }

    /** Every key of every workload and target on the class path. */
    public static List<Key<?>> keys() {
        Map<String, Key<?>> all = new LinkedHashMap<>();
        Stream.of(
                        Stream.of(Keys.ALL, ExperimentKeys.ALL),
                        Services.all(WorkloadKind.class).stream().map(WorkloadKind::keys),
                        Services.all(TargetKind.class).stream().map(TargetKind::keys))
                .flatMap(lists -> lists)
                .flatMap(List::stream)
                .forEach(key -> all.putIfAbsent(key.name(), key));
        return List.copyOf(all.values());
    }

    private static String unique(String name, Set<String> taken) {
        String base = name.isEmpty() ? "variant" : name;
        String label = base;
        for (int n = 2; !taken.add(label); n++) {
            label = base + " #" + n;
        }
        return label;
    }
}
