package io.dbdyno.internal.model;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The server's running totals of time, by wait and by statement.
 *
 * @param missing what the server collects or could collect but did not tell, each as a notice
 */
public record TimeSpent(Map<String, TimeShare> waits, Map<String, TimeShare> statements, List<String> missing) {
    public static final TimeSpent NONE = new TimeSpent(Map.of(), Map.of(), List.of());
    private static final int KEPT = 10;

    public List<TimeShare> topWaitsSince(TimeSpent earlier) {
        return top(earlier.waits, waits);
    }

    public List<TimeShare> topStatementsSince(TimeSpent earlier) {
        return top(earlier.statements, statements);
    }

    /** A total that fell was reset in between, and is left out. */
    private static List<TimeShare> top(Map<String, TimeShare> before, Map<String, TimeShare> after) {
        return after.entrySet().stream()
                .map(entry -> {
                    TimeShare last = entry.getValue();
                    TimeShare first = before.getOrDefault(entry.getKey(), new TimeShare(last.name(), 0, 0));
                    return new TimeShare(last.name(), last.count() - first.count(), last.seconds() - first.seconds());
                })
                .filter(top -> top.count() > 0 && top.seconds() > 0)
                .sorted(Comparator.comparingDouble(TimeShare::seconds)
                        .reversed()
                        .thenComparing(TimeShare::name))
                .limit(KEPT)
                .toList();
    }
}
