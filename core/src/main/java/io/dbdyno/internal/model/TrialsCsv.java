package io.dbdyno.internal.model;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.dataformat.csv.CsvGenerator;
import com.fasterxml.jackson.dataformat.csv.CsvMapper;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row per trial. A cell is empty where nothing was measured. */
public final class TrialsCsv {
    private static final List<String> FIRST = List.of(
            "variant",
            "workload",
            "users",
            "trial",
            "startedAt",
            "valid",
            "invalidReason",
            "seconds",
            "transactions",
            "failed",
            "unfinished",
            "errors");

    private TrialsCsv() {}

    public static String of(List<VariantResult> variants) {
        List<String> numbers = variants.stream()
                .flatMap(variant -> variant.trials().stream())
                .flatMap(trial -> trial.numbers().keySet().stream())
                .distinct()
                .toList();
        List<List<String>> rows = new ArrayList<>();
        rows.add(Stream.concat(FIRST.stream(), numbers.stream())
                .map(TrialsCsv::text)
                .toList());
        for (VariantResult variant : variants) {
            for (Trial trial : variant.trials()) {
                List<String> row = new ArrayList<>(List.of(
                        text(variant.name()),
                        text(variant.workload()),
                        number(variant.users()),
                        number(trial.block()),
                        text(trial.startedAt()),
                        String.valueOf(trial.valid()),
                        text(trial.invalidReason()),
                        number(trial.seconds() == 0 ? null : (Double) trial.seconds()),
                        number(trial.transactions()),
                        number(trial.failed()),
                        number(trial.unfinished()),
                        number(trial.failed() == null && trial.errors().isEmpty() ? null : (Long) trial.errorCount())));
                Map<String, Double> values = trial.numbers();
                numbers.forEach(name -> row.add(number(values.get(name))));
                rows.add(row);
            }
        }
        try {
            return CsvMapper.builder()
                    .enable(CsvGenerator.Feature.STRICT_CHECK_FOR_QUOTING)
                    .build()
                    .writeValueAsString(rows);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A leading apostrophe keeps a spreadsheet from running the text as a formula. */
    private static String text(@Nullable String text) {
        return text == null ? "" : text.matches("(?s)\\s*[=+\\-@].*") ? "'" + text : text;
    }

    private static String number(@Nullable Number value) {
        return value == null
                ? ""
                : new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
}
