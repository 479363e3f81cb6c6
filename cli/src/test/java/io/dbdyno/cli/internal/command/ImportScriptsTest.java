package io.dbdyno.cli.internal.command;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportScriptsTest {
    @TempDir
    Path folder;

    private static String sample(String name) {
        return Run.sample("hammerdb-scripts/" + name);
    }

    private String imported(String name, byte[] bytes) throws IOException {
        Run run = new Run();
        assertThat(run.run("import", Files.write(folder.resolve(name), bytes), "--json"))
                .as(run.err())
                .isZero();
        return run.out();
    }

    @ParameterizedTest
    @ValueSource(strings = {"maria-build-and-run.tcl", "maria-python.py"})
    void aScriptGivesTheSameProfileHoweverItWasSaved(String name) throws IOException {
        String text = sample(name).replace("bench", "b\u00e9nch");
        String expected = imported("plain", text.getBytes(StandardCharsets.UTF_8));
        assertThat(expected).contains("b\u00e9nch");
        assertThat(List.of(
                        ("\uFEFF" + text.replace("\n", "\r\n\r\n")).getBytes(StandardCharsets.UTF_8),
                        text.getBytes(StandardCharsets.UTF_16),
                        text.replace("diset tpcc ", "\tdiset\ttpcc\t")
                                .replace("','", "',\t'")
                                .replace("TPC-C", "tproc-c")
                                .getBytes(StandardCharsets.UTF_8)))
                .allSatisfy(
                        bytes -> assertThat(imported("my script.txt", bytes)).isEqualTo(expected));
    }

    @Test
    void aStrayByteIsRefusedOnlyInASetting() throws IOException {
        String script = "dbset db maria\nputs \"f\u00fcr\"\nvuset vu 7\n";
        assertThat(imported("a", script.getBytes(StandardCharsets.ISO_8859_1))).contains("7");
        Path file = Files.writeString(
                folder.resolve("b"), script + "diset tpcc maria_dbase f\u00fcr\n", StandardCharsets.ISO_8859_1);
        Run run = new Run();
        assertThat(run.run("import", file)).isEqualTo(2);
        assertThat(run.err()).contains("line 4: this is not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "load", "check", "clean"})
    void aScriptServesAsAProfileAndItsPasswordIsNotShown(String command) throws IOException {
        Path script = Files.writeString(folder.resolve("run.tcl"), sample("mysql-foreach-sweep.tcl"));
        Run run = new Run();
        assertThat(run.run(
                        command, "--profile", script, "--url", "jdbc:mysql://127.0.0.1:9/other", "--dry-run", "--json"))
                .as(run.err())
                .isZero();
        assertThat(run.out()).containsPattern("\"warehouses\" ?: 30").doesNotContain("sample-two");
        assertThat(run.err()).contains("my_rampup").doesNotContain("sample-two");
    }
}
