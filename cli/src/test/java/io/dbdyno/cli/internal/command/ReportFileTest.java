package io.dbdyno.cli.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code --out} may replace. */
class ReportFileTest {
    private static final Path FORMATS = FormatsTest.FIRST.resolve("..");

    @TempDir
    Path folder;

    private final Run bench = new Run();

    @BeforeEach
    void twoResultsAndFilesOfTheUser() throws IOException {
        for (String result : new String[] {"r1", "r2"}) {
            try (Stream<Path> files = Files.walk(FormatsTest.FIRST)) {
                for (Path file : files.toList()) {
                    Files.copy(file, folder.resolve(result).resolve(FormatsTest.FIRST.relativize(file)));
                }
            }
            assertThat(run("report " + result + " --out " + result)).isZero();
        }
        Files.writeString(folder.resolve("notes.md"), "**dbdyno**\n\nMy notes.\n");
        Files.writeString(folder.resolve("page.html"), "<!DOCTYPE html><title>dbdyno: mine</title>");
        Files.copy(folder.resolve("r1/result.json"), folder.resolve("saved.json"));
        Files.createSymbolicLink(folder.resolve("latest"), Path.of("r2"));
        Files.createSymbolicLink(folder.resolve("latest.html"), Path.of("r2/report.html"));
        Files.createSymbolicLink(folder.resolve("link.md"), Path.of("notes.md"));
        Files.createSymbolicLink(folder.resolve("broken.md"), Path.of("gone"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            report r1 --out notes.md                           | not a report
            report r1 --out page.html                          | not a report
            compare r1 r2 --out link.md                        | not a report
            report r1 --out broken.md                          | not a report
            report r1 --out missing/../link.md                 | not a report
            report r1 --out r1/profile.yaml                    | not a report
            report --out r1 r2                                 | inside the result
            report r1 --out r2/trials/variant-1-trial-1.json   | inside the result
            report r1 --out latest/new.md                      | inside the result
            report r1 --out latest.html                        | inside the result
            compare r1 r2 --out r2                             | part of a result
            report r1 --out r1/trials/variant-1-trial-1.json   | part of a result
            report r1 --out r1/trials.csv                      | part of a result
            report r1 --out r1/result.json                     | part of a result
            report saved.json r2 --out saved.json              | part of a result
            """)
    void nothingElseIsTouched(String command, String cause) throws IOException {
        Map<Path, String> before = contents();
        assertThat(run(command)).isEqualTo(2);
        assertThat(bench.err()).contains(cause);
        assertThat(contents()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"html", "md", "txt", "csv", "json"})
    void anEarlierReportIsReplaced(String ending) throws IOException {
        Path file = folder.resolve("r2/mine." + ending);
        Files.copy(
                ending.equals("json") ? folder.resolve("saved.json") : FORMATS.resolve("reports-1/old." + ending),
                file);
        for (String command : new String[] {"compare r1 r2", "report r2"}) {
            String before = Files.readString(file);
            assertThat(run(command + " --out r2/mine." + ending))
                    .as(bench.err())
                    .isZero();
            assertThat(Files.readString(file)).isNotEqualTo(before);
        }
    }

    @Test
    void aReportThatWasAddedToIsKept() throws IOException {
        assertThat(run("report r1 --out r.txt")).isZero();
        Files.writeString(folder.resolve("r.txt"), "My conclusion.\n", StandardOpenOption.APPEND);
        assertThat(run("report r2 --out r.txt")).isEqualTo(2);
    }

    private int run(String command) {
        return bench.run(Stream.of(command.split(" ", -1))
                .map(word -> word.matches("report|compare|--out") ? word : folder.resolve(word))
                .toArray());
    }

    private Map<Path, String> contents() throws IOException {
        Map<Path, String> all = new TreeMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                all.put(file, Files.isRegularFile(file) ? Files.readString(file) : "");
            }
        }
        return all;
    }
}
