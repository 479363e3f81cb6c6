package io.dbdyno.report.internal;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.model.ComparisonResult;
import io.dbdyno.internal.model.ResultFile;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The user counts between which the better of two settings changes. Only verdicts count, never bare ratios. */
final class Crossovers {
    private Crossovers() {}

    static List<String> sentences(ResultFile result) {
        Map<String, String> series = new HashMap<>();
        result.variants().forEach(variant -> series.put(variant.name(), variant.series()));
        Map<List<String>, ComparisonResult> fewerUsers = new HashMap<>();
        List<String> sentences = new ArrayList<>();
        for (ComparisonResult now : decided(result)) {
            List<String> sides = Stream.of(now.baseline(), now.candidate())
                    .map(name -> series.getOrDefault(name, name))
                    .toList();
            ComparisonResult before = fewerUsers.put(sides, now);
            if (before != null && before.verdict() != now.verdict()) {
                sentences.add("The better one changes from " + better(before, sides) + " at "
                        + Units.count(before.users(), "user") + " to " + better(now, sides) + " at "
                        + Numbers.count(now.users()) + ".");
            }
        }
        return sentences;
    }

    private static List<ComparisonResult> decided(ResultFile result) {
        return result.comparisons().stream()
                .filter(Answer::differs)
                .sorted(Comparator.comparingInt(ComparisonResult::users))
                .toList();
    }

    private static String better(ComparisonResult comparison, List<String> sides) {
        return sides.get(comparison.verdict() == ComparisonResult.Verdict.BETTER ? 1 : 0);
    }
}
