package io.dbdyno.report.internal;

import io.dbdyno.internal.result.Comparison;
import io.dbdyno.internal.result.ResultFile;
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
        Map<List<String>, Comparison> fewerUsers = new HashMap<>();
        List<String> sentences = new ArrayList<>();
        for (Comparison now : decided(result)) {
            List<String> sides = Stream.of(now.baseline(), now.candidate())
                    .map(name -> series.getOrDefault(name, name))
                    .toList();
            Comparison before = fewerUsers.put(sides, now);
            if (before != null && before.verdict() != now.verdict()) {
                sentences.add("The better one changes from " + better(before, sides) + " at "
                        + Numbers.count(before.users(), "user") + " to " + better(now, sides) + " at "
                        + Numbers.count(now.users()) + ".");
            }
        }
        return sentences;
    }

    private static List<Comparison> decided(ResultFile result) {
        return result.comparisons().stream()
                .filter(each ->
                        each.verdict() == Comparison.Verdict.BETTER || each.verdict() == Comparison.Verdict.WORSE)
                .sorted(Comparator.comparingInt(Comparison::users))
                .toList();
    }

    private static String better(Comparison comparison, List<String> sides) {
        return sides.get(comparison.verdict() == Comparison.Verdict.BETTER ? 1 : 0);
    }
}
