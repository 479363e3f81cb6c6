package io.dbdyno.importers.internal.log;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.report.internal.TextReport;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Whatever the input, there is a result or a {@code BadInputException}, soon. */
@Timeout(300)
class LogPropertiesTest {
    private static final boolean FULL = Boolean.getBoolean("full.matrix");
    private static final List<String> LOGS = List.of(
            "maria-console.log",
            "maria-failed-users.log",
            "mysql-old-wording-sweep.log",
            "pg-timestamps-midnight.log",
            "0.4-summary.log",
            "0.5-intervals.log",
            "1.0-summary.log",
            "1.1-intervals-p99.log",
            "real-checkpoints.log",
            "real-rate-histogram.log",
            "real-console.log");
    private static final List<String> CUT = FULL ? LOGS : List.of("pg-timestamps-midnight.log", "1.0-summary.log");

    private static Optional<Samples> attempt(String... texts) {
        try {
            Logs.recognises(texts[0]);
            return Optional.of(Samples.read(texts));
        } catch (BadInputException e) {
            assertThat(e.getMessage()).contains("\n").doesNotContain("sample-secret");
            return Optional.empty();
        }
    }

    private static List<List<?>> figures(Samples read) {
        return read.result().variants().stream()
                .flatMap(variant -> variant.trials().stream()
                        .filter(trial -> !trial.metrics().isEmpty())
                        .<List<?>>map(trial -> List.of(variant.settings(), trial.valid(), trial.metrics())))
                .toList();
    }

    @Test
    void aLogCutAtAnyPointGivesOnlyFiguresOfTheWhole() {
        for (String name : CUT) {
            String log = Samples.text(name);
            List<List<?>> whole = figures(Samples.read(log));
            for (int end = 0; end < log.length(); end++) {
                attempt(log.substring(0, end))
                        .ifPresent(part -> assertThat(figures(part)).as(name).isSubsetOf(whole));
            }
        }
    }

    @Test
    void aCaptureCutAtAnyPointGivesOnlySnapshotsOfTheWhole() {
        String capture = Samples.text("v16-steal.nmon");
        List<Span> whole =
                NmonCapture.read(new Source(Path.of("a"), capture)).get(0).snapshots();
        for (int end = 0; end < capture.length(); end++) {
            try {
                assertThat(NmonCapture.read(new Source(Path.of("a"), capture.substring(0, end)))
                                .get(0)
                                .snapshots())
                        .isSubsetOf(whole);
            } catch (BadInputException e) {
                assertThat(end).isLessThan(capture.indexOf("ZZZZ,T0002"));
            }
        }
    }

    @Test
    void mutatedAndRandomInputGivesASoundResultOrARefusal() {
        Random random = new Random(8);
        List<String> logs = LOGS.stream().map(Samples::text).toList();
        List<String> lines = logs.stream().flatMap(String::lines).toList();
        String capture = Samples.text("real.nmon");
        int results = 0;
        for (int round = 0; round < (FULL ? 5_000 : 240); round++) {
            Optional<Samples> read = switch (round % 4) {
                case 0 ->
                    attempt(random.ints(80, 0, lines.size())
                            .mapToObj(lines::get)
                            .collect(joining("\n")));
                case 1 -> attempt(mutated(Samples.text("real-hammerdb.log"), random), mutated(capture, random));
                default -> attempt(mutated(logs.get(random.nextInt(logs.size())), random));
            };
            if (read.isPresent()) {
                results++;
                assertThat(Json.compact(read.get())).doesNotContain("NaN", "Infinity", "sample-secret");
                assertThat(TextReport.render(new StoredResult(read.get().result(), Map.of())))
                        .isNotEmpty();
            }
        }
        assertThat(results).isGreaterThan(50);
    }

    private static String mutated(String text, Random random) {
        StringBuilder changed = new StringBuilder(text);
        for (int edits = 1 + random.nextInt(6); edits > 0; edits--) {
            int at = random.nextInt(changed.length());
            int end = Math.min(changed.length(), at + random.nextInt(60));
            switch (random.nextInt(4)) {
                case 0 -> changed.delete(at, end);
                case 1 -> changed.insert(random.nextInt(changed.length()), changed.substring(at, end));
                case 2 -> changed.setCharAt(at, (char) random.nextInt(256));
                default ->
                    Pattern.compile("\\d+")
                            .matcher(changed.toString())
                            .results()
                            .dropWhile(number -> number.start() < at)
                            .findFirst()
                            .ifPresent(number -> changed.replace(
                                    number.start(),
                                    number.end(),
                                    random.nextBoolean() ? "0" : "9".repeat(1 + random.nextInt(20))));
            }
        }
        return changed.toString();
    }

    @Test
    void letterCasePaddingAndBlankLinesChangeNothing() {
        for (String name : LOGS) {
            String log = Samples.text(name);
            for (String same : List.of(
                    log.toUpperCase(Locale.ROOT),
                    log.replaceAll(" +", "\t"),
                    log.replace("\n", " \n\n  "),
                    log.strip())) {
                assertThat(Logs.recognises(same)).isTrue();
                assertThat(figures(Samples.read(same))).as(name).isEqualTo(figures(Samples.read(log)));
            }
        }
    }

    @Test
    void scriptsThatMentionALogAreNotOne() {
        assertThat(
                        Logs.recognises(
                                "# Vuser 1:RUNNING\nputs \"Vuser 1:done\"\nsysbench oltp_read_only --threads=8 run\n[mysqld]\n"))
                .isFalse();
    }

    @Test
    void tooManyRunsAndEndlessLinesAreRefused() {
        assertThatThrownBy(() -> Samples.read("Vuser 1:Beginning rampup time of 1 minutes\n".repeat(10_001)))
                .hasMessageContaining("limit of 10,000");
        assertThat(attempt("sysbench 1.0 " + "sysbench ".repeat(1_000_000) + "\n"))
                .isEmpty();
    }
}
