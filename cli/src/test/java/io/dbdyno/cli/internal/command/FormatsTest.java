package io.dbdyno.cli.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What earlier releases stored still opens. A fixture is never rewritten. */
class FormatsTest {
    static final Path FIRST = Path.of("src/test/resources/formats/result-1");

    @Test
    void aResultOfFormatOneOpensWhole(@TempDir Path folder) throws IOException {
        Run run = new Run();

        assertThat(run.run("report", FIRST, "--format", "text")).as(run.err()).isZero();
        assertThat(run.out()).contains("28,542..31,152", "consistency: passed after 3 of 3 trials");

        Path page = folder.resolve("page.html");
        assertThat(new Run().run("report", FIRST, "--out", page)).isZero();
        assertThat(Files.readString(page))
                .as("drawn from the trials' own files")
                .contains("Transactions per second", "Dirty pages");
    }

    @Test
    void itsProfilePlansTheSameExperiment() {
        Run run = new Run();

        assertThat(run.run(
                        "run",
                        "--profile",
                        FIRST.resolve("profile.yaml"),
                        "--url",
                        "jdbc:mariadb://127.0.0.1:9/x",
                        "--dry-run"))
                .as(run.err())
                .isZero();
        assertThat(run.out()).contains("3 trials of users=2", "tprocc warehouses=4");
    }
}
