package io.dbdyno.internal.analysis.warning;

import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.engine.ServerFacts;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.Difference;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The two sides of a comparison differ in something that was not varied. */
final class EnvironmentDiffers {
    private static final int MOST_NAMED = 6;

    private EnvironmentDiffers() {}

    static Optional<String> in(List<ComparisonResult> comparisons) {
        return Words.joined(
                comparisons.stream().map(EnvironmentDiffers::describe).toList());
    }

    private static Optional<String> describe(ComparisonResult comparison) {
        List<Difference> unvaried = comparison.differences().stream()
                // Durability has a warning of its own.
                .filter(difference -> !difference.varied() && !difference.name().equals(ServerFacts.COMMIT))
                .flatMap(difference -> difference.narrowed().stream())
                .toList();
        if (unvaried.isEmpty()) {
            return Optional.empty();
        }
        String named = unvaried.stream()
                .limit(MOST_NAMED)
                .map(each -> each.name() + " (" + shown(each.baseline()) + " -> " + shown(each.candidate()) + ")")
                .collect(joining(", "));
        return Optional.of("It differs from " + comparison.baseline() + " in " + named
                + (unvaried.size() > MOST_NAMED ? " and " + (unvaried.size() - MOST_NAMED) + " more" : "")
                + ". The ratio includes the effect of each: make equal whatever you did not mean to compare.");
    }

    private static String shown(@Nullable String value) {
        return value == null || value.isEmpty() ? "not set" : value;
    }
}
