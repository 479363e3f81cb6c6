package io.dbdyno.importers.internal.source;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Tells whether a script loads its data again between runs, so that its profile must too. */
public final class Reloads {
    private final Map<Object, Set<Long>> loadsByUrl = new HashMap<>();
    private int runs;

    /** @param loads how often the run's database has been loaded before it */
    public void run(Object url, long loads) {
        loadsByUrl.computeIfAbsent(url, first -> new HashSet<>()).add(loads);
        runs++;
    }

    public boolean needed(Consumer<String> warnings) {
        int fresh = loadsByUrl.values().stream().mapToInt(Set::size).sum();
        boolean needed = fresh > loadsByUrl.size();
        if (needed && fresh < runs) {
            warnings.accept("The script loads its data again before some runs, and the profile before every trial.");
        }
        return needed;
    }
}
