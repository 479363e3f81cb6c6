package io.dbdyno.internal.probe;

import io.dbdyno.internal.result.Top;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * The server's running totals of time, by wait and by statement.
 *
 * @param missing what the server collects or could collect but did not tell, each as a notice
 */
public record TimeSpent(Map<String, Top> waits, Map<String, Top> statements, List<String> missing) {
    public static final TimeSpent NONE = new TimeSpent(Map.of(), Map.of(), List.of());
    private static final int KEPT = 10;

    public List<Top> topWaitsSince(TimeSpent earlier) {
        return top(earlier.waits, waits);
    }

    public List<Top> topStatementsSince(TimeSpent earlier) {
        return top(earlier.statements, statements);
    }

    /** A total that fell was reset in between, and is left out. */
    private static List<Top> top(Map<String, Top> before, Map<String, Top> after) {
        return after.entrySet().stream()
                .map(entry -> {
                    Top last = entry.getValue();
                    Top first = before.getOrDefault(entry.getKey(), new Top(last.name(), 0, 0));
                    return new Top(last.name(), last.count() - first.count(), last.seconds() - first.seconds());
                })
                .filter(top -> top.count() > 0 && top.seconds() > 0)
                .sorted(Comparator.comparingDouble(Top::seconds).reversed().thenComparing(Top::name))
                .limit(KEPT)
                .toList();
    }
}
