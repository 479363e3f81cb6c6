package io.dbdyno.internal.analysis;

import io.dbdyno.internal.result.Difference;
import io.dbdyno.internal.result.VariantResult;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** What is not the same on the two sides of a comparison. */
public final class Differences {
    private Differences() {}

    /** In one experiment, keys that differ were varied on purpose. */
    public static List<Difference> between(
            VariantResult baseline,
            Map<String, String> baselineOptions,
            VariantResult candidate,
            Map<String, String> candidateOptions,
            boolean sameExperiment) {
        Set<String> names = new TreeSet<>(baseline.settings().values().keySet());
        names.addAll(candidate.settings().values().keySet());
        return names.stream()
                .map(name -> new Difference(
                        name,
                        Objects.toString(baseline.settings().values().get(name), null),
                        Objects.toString(candidate.settings().values().get(name), null),
                        sameExperiment))
                .filter(each -> !Objects.equals(each.baseline(), each.candidate()))
                .toList();
    }
}
