package io.dbdyno.junit.internal;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.dbdyno.BadInputException;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Summary;
import io.dbdyno.internal.AtomicFile;
import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.model.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A file of each variant's work per transaction, one number a trial, to be checked in. */
record Baseline(Path path) {
    static final String RENEW = "dbdyno.baseline.renew";
    static final String HOW = "run this test with -D" + RENEW + "=true, and check the file in";
    private static final int MAX_BYTES = 1_000_000;

    void write(Result result) {
        StringBuilder text = new StringBuilder(
                "# Work per transaction in each trial. Renew it with -D" + RENEW + "=true.\nformat: 1\nvariants:\n");
        for (Summary variant : result.variants()) {
            text.append("  ").append(Json.compact(variant.name())).append(":\n");
            for (Metric metric : Regressions.WORK) {
                List<String> values = variant.values(metric).stream()
                        .map(value -> Wording.figure(metric, value))
                        .toList();
                text.append("    ")
                        .append(metric.key())
                        .append(": ")
                        .append(values)
                        .append('\n');
            }
        }
        AtomicFile.write(path, text.toString());
    }

    Map<String, Map<Metric, List<Double>>> read() {
        JsonNode tree;
        try {
            tree = new YAMLMapper().readTree(TextFile.read(path, MAX_BYTES));
        } catch (JsonProcessingException e) {
            throw damaged(
                    "it is not YAML"
                            + (e.getLocation() == null
                                    ? ""
                                    : " at line " + e.getLocation().getLineNr()),
                    e);
        }
        if (tree.path("format").intValue() != 1 || !tree.path("variants").isObject()) {
            throw damaged("it lacks 'format: 1' or 'variants'", null);
        }
        Map<String, Map<Metric, List<Double>>> variants = new LinkedHashMap<>();
        tree.path("variants")
                .fieldNames()
                .forEachRemaining(name -> variants.put(
                        name,
                        Regressions.WORK.stream()
                                .collect(Collectors.toMap(
                                        metric -> metric,
                                        metric -> numbers(
                                                tree.path("variants").path(name).path(metric.key()),
                                                metric.key() + " of '" + name + "'")))));
        return variants;
    }

    private List<Double> numbers(JsonNode list, String what) {
        List<Double> numbers = new ArrayList<>();
        list.forEach(item -> numbers.add(item.isNumber() ? item.doubleValue() : Double.NaN));
        if (!list.isArray()
                || numbers.isEmpty()
                || !numbers.stream().allMatch(value -> value >= 0 && Double.isFinite(value))) {
            throw damaged(what + " is not a list of numbers from 0 up", null);
        }
        return numbers;
    }

    private BadInputException damaged(String why, @Nullable Exception cause) {
        return new BadInputException(
                "The baseline " + path.toAbsolutePath() + " is damaged: " + why + ".\nRestore it, or " + HOW + ".",
                cause);
    }
}
