package io.dbdyno.internal.analysis;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import io.dbdyno.internal.result.Sweep;
import io.dbdyno.internal.result.VariantResult;
import io.dbdyno.internal.stats.Scalability;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The peak and the scalability fit of each user sweep. */
final class Sweeps {
    private Sweeps() {}

    static List<Sweep> of(List<VariantResult> variants) {
        return variants.stream()
                .filter(variant -> variant.median().containsKey(variant.metric()))
                .collect(groupingBy(VariantResult::series, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .filter(series -> series.size() > 1)
                .map(Sweeps::sweep)
                .toList();
    }

    private static Sweep sweep(List<VariantResult> series) {
        VariantResult peak = Collections.max(series, Comparator.comparingDouble(Sweeps::throughput));
        return new Sweep(
                peak.series(),
                peak.metric(),
                peak.users(),
                throughput(peak),
                Scalability.fit(
                                series.stream()
                                        .mapToDouble(VariantResult::users)
                                        .toArray(),
                                series.stream().mapToDouble(Sweeps::throughput).toArray())
                        .orElse(null));
    }

    private static double throughput(VariantResult variant) {
        return requireNonNull(variant.median().get(variant.metric()));
    }
}
