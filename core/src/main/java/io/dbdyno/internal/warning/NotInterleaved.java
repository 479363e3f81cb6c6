package io.dbdyno.internal.warning;

import io.dbdyno.internal.result.Comparison;
import java.util.List;
import java.util.Optional;

/** Variants were compared that did not run in shared blocks. */
final class NotInterleaved {
    private NotInterleaved() {}

    static Optional<String> in(List<Comparison> comparisons) {
        long unpaired =
                comparisons.stream().filter(comparison -> !comparison.paired()).count();
        return unpaired == 0
                ? Optional.empty()
                : Optional.of(
                        (unpaired == 1 ? "1 comparison is" : unpaired + " comparisons are")
                                + " of trials that did not take turns, so the interval leaves out what changed between the runs or machines."
                                + " To be sure of a small difference, run both sides in one experiment, with --vary or two --profile.");
    }
}
