package io.dbdyno.internal.analysis.warning;

import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerFacts;
import io.dbdyno.internal.model.ComparisonResult;
import java.util.List;
import java.util.Optional;

/** Of two engines in a comparison, only one waits for the disk at a commit. */
final class DurabilityDiffers {
    private DurabilityDiffers() {}

    static Optional<String> in(List<ComparisonResult> comparisons) {
        return Words.joined(comparisons.stream()
                .map(comparison -> comparison.differences().stream()
                        .filter(difference -> difference.name().equals(ServerFacts.COMMIT))
                        .findFirst()
                        .map(commit -> "A commit here " + commit.candidate() + ", and on " + comparison.baseline()
                                + " it " + commit.baseline()
                                + ", which can outweigh any difference between the engines."
                                + " Both wait with " + flushingOptions() + "."))
                .toList());
    }

    private static String flushingOptions() {
        return Engine.inspections().stream()
                .flatMap(engine -> engine.flushingOptions().stream())
                .distinct()
                .collect(joining(", and "));
    }
}
