package io.dbdyno.internal.warning;

import io.dbdyno.internal.result.VariantResult;
import java.net.URL;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Trials began on data that earlier trials of the experiment had changed. */
final class NotReset {
    private static final String URL = "target.url";

    private NotReset() {}

    static Optional<String> in(VariantResult variant, List<VariantResult> variants) {
        // A trial without a start time was imported, and nothing is known of its data.
        Optional<Instant> first = variants.stream()
                .filter(other -> Objects.equals(
                        other.settings().values().get(URL),
                        variant.settings().values().get(URL)))
                // Within a variant the order is known, whatever the clock did.
                .flatMap(other -> other.trials().stream().limit(1))
                .flatMap(trial -> trial.start().stream())
                .min(Comparator.naturalOrder());
        long carried = variant.trials().stream()
                .filter(trial -> !trial.reset() && trial.start().isPresent())
                .filter(trial ->
                        !trial.equals(variant.trials().get(0)) || !trial.start().equals(first))
                .count();
        return carried == 0
                ? Optional.empty()
                : Optional.of("Data carried over from earlier trials into " + carried + " of "
                        + variant.trials().size()
                        + (String.valueOf(variant.settings().values().get("target.reload"))
                                        .equals("true")
                                ? ", unless the set-up that ran before each undid their changes. A managed target makes sure of that."
                                : ". Use --set target.reload=true to load it again before each."));
    }
}
