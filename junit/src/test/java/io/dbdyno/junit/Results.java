package io.dbdyno.junit;

import io.dbdyno.Result;
import io.dbdyno.internal.model.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Stored results with chosen figures. */
final class Results {
    private Results() {}

    /** A variant whose trials vary in one metric. The others are 1,000 TPS, 2 statements, 10 rows read and none written. */
    static Map<String, Object> variant(String name, String metric, double... values) {
        List<Map<String, Object>> trials = new ArrayList<>();
        for (double value : values) {
            trials.add(new HashMap<>(
                    Map.of("block", trials.size() + 1, "valid", true, "metrics", metrics(metric, value))));
        }
        Map<String, Object> variant = new HashMap<>(Map.of(
                "name",
                name,
                "series",
                name,
                "workload",
                "shop",
                "users",
                2,
                "metric",
                "tps",
                "settings",
                Map.of(),
                "validTrials",
                values.length,
                "trials",
                trials,
                "median",
                metrics(metric, Arrays.stream(values).sorted().toArray()[values.length / 2])));
        variant.put("latency", Map.of("p50", 1.0, "p99", 8.0));
        variant.put("byTransaction", Map.of("buy", Map.of("count", 100, "latency", Map.of("p50", 2.0, "p99", 12.0))));
        return variant;
    }

    static Map<String, Object> with(Map<String, Object> variant, Map<String, ?> changes) {
        Map<String, Object> changed = new HashMap<>(variant);
        changed.putAll(changes);
        return changed;
    }

    static Result result(Path folder, String status, List<Map<String, Object>> variants) {
        try {
            Path file = Files.createTempDirectory(folder, "run").resolve("result.json");
            Files.writeString(
                    file,
                    Json.compact(Map.of(
                            "format",
                            1,
                            "tool",
                            "0.1.0",
                            "status",
                            status,
                            "settings",
                            Map.of(),
                            "variants",
                            variants)));
            return Result.read(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Double> metrics(String metric, double value) {
        Map<String, Double> metrics = new HashMap<>(Map.of(
                "tps",
                1000.0,
                "statementsPerTransaction",
                2.0,
                "rowsReadPerTransaction",
                10.0,
                "rowsWrittenPerTransaction",
                0.0));
        metrics.put(metric, value);
        return metrics;
    }
}
