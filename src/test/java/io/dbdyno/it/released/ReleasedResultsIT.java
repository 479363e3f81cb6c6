package io.dbdyno.it.released;

import static io.dbdyno.it.released.Released.FILES;
import static io.dbdyno.it.released.Released.assertKept;
import static io.dbdyno.it.released.Released.bench;
import static io.dbdyno.it.released.Released.fields;
import static io.dbdyno.it.released.Released.json;
import static io.dbdyno.junit.Expectation.expect;
import static io.dbdyno.junit.Expectation.noMoreWorkThan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The release's result folders and baselines open whole. */
class ReleasedResultsIT {
    private static final Path RESULTS = FILES.resolve("results");

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"comparison", "sweep", "unfinished", "imported"})
    void aResultIsReportedWithEveryFieldAndFigure(String name) throws IOException {
        Path result = RESULTS.resolve(name);

        assertKept(
                name,
                json("results/" + name + "/result.json"),
                bench("report", result, "--json").expect(0).json());
        List<String> released = Files.readAllLines(result.resolve("trials.csv"));
        assertThat(bench("report", result, "--format", "csv").expect(0).out().lines())
                .zipSatisfy(released, (today, then) -> assertThat(today).startsWith(then));
        bench("report", result, "--out", folder.resolve("page.html")).expect(0);
        assertThat(folder.resolve("page.html")).content().contains("<svg");
    }

    @Test
    void twoResultsAreComparedAsBefore() throws IOException {
        Path result = RESULTS.resolve("unfinished");

        assertThat(fields(bench("compare", result, result, "--json").expect(0).json()))
                .containsAll(fields(json("results/compare.json")));
    }

    @Test
    void anUnfinishedResultGetsItsMissingTrialAndKeepsTheOther() throws IOException {
        Path copy = folder.resolve("unfinished");
        try (Stream<Path> files = Files.walk(RESULTS.resolve("unfinished"))) {
            for (Path file : files.toList()) {
                Files.copy(file, folder.resolve(RESULTS.relativize(file)));
            }
        }
        JsonNode first = json("results/unfinished/result.json").at("/variants/0/trials/0");

        JsonNode resumed = bench("run", "--resume", copy, "--json").expect(0).json();

        assertThat(resumed.get("status").asText()).isEqualTo("complete");
        assertThat(resumed.at("/variants/0/validTrials").asInt()).isEqualTo(2);
        assertKept("first trial", first, resumed.at("/variants/0/trials/0"));
        // Which of the machine's figures can be read depends on the machine.
        assertThat(fields(resumed.at("/variants/0/trials/1")))
                .containsAll(fields(first).stream()
                        .filter(field -> !field.matches("\\.figures\\..*|.*[cC]pu.*"))
                        .toList());
    }

    @Test
    void aBaselineStillGatesWork() throws IOException {
        Result sweep = Result.read(RESULTS.resolve("sweep"));
        Path baseline = RESULTS.resolve("baseline.yaml");
        Path less = Files.writeString(
                folder.resolve("less.yaml"),
                Files.readString(baseline).replaceAll("(statementsPerTransaction:).*", "$1 [0.1, 0.1]"));

        assertThatCode(() -> expect(sweep, noMoreWorkThan(baseline, 50))).doesNotThrowAnyException();
        assertThatThrownBy(() -> expect(sweep, noMoreWorkThan(less, 50)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining("statementsPerTransaction +");
    }
}
