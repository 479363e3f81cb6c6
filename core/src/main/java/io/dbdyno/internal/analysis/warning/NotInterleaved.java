package io.dbdyno.internal.analysis.warning;

import static java.util.stream.Collectors.toSet;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.VariantResult;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Variants were compared that did not run in shared blocks. */
final class NotInterleaved {
    private NotInterleaved() {}

    static Optional<String> in(List<VariantResult> variants, List<ComparisonResult> comparisons) {
        Set<String> rented = variants.stream()
                .filter(variant -> Stream.of(Keys.TARGET, JdbcKeys.CLIENT)
                        .anyMatch(key -> variant.settings().text(key).equals(Optional.of("ec2"))))
                .map(VariantResult::name)
                .collect(toSet());
        boolean inTurn = comparisons.stream()
                .anyMatch(each ->
                        !each.paired() && (rented.contains(each.baseline()) || rented.contains(each.candidate())));
        long unpaired =
                comparisons.stream().filter(comparison -> !comparison.paired()).count();
        return unpaired == 0
                ? Optional.empty()
                : Optional.of((unpaired == 1 ? "1 comparison is" : unpaired + " comparisons are")
                        + " of trials that did not " + (inTurn ? "alternate" : "take turns")
                        + ", so the interval leaves out what changed between the runs or machines."
                        + " To be sure of a small difference, run both sides in one experiment, with "
                        + (inTurn
                                ? "target.fresh-instance=true, which alternates rented machines."
                                : "--vary or two --profile."));
    }
}
