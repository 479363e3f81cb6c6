package io.dbdyno.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.FileKind;
import io.dbdyno.importers.internal.ProfileImport;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.yaml.YamlNode;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.internal.plan.Profiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Profiles, workload files, option files and shell files, as editors save them and as accidents leave them. */
class FileFormsTest {
    private static final Map<String, String> SAMPLES = Map.of(
            "profile", """
            description: "Café"
            extends: quick
            server: &all
              max_connections: 200
              optimizer_switch: [mrr=on, index_merge=off]
            variants:
              - name: one
                users: [1, 2]
              - name: two
                server:
                  <<: *all
                  skip_log_bin:
            """,
            "workload", """
            setup:
              - CREATE TABLE t (id INT PRIMARY KEY, c VARCHAR(9))
            rows:
              t:
                count: 10
                columns:
                  id: sequence
            transactions:
              read:
                weight: 1
                sql: |
                  SELECT id FROM t
                  WHERE c = 'é'
            """,
            "options", """
            [mysqld]
              init_connect = 'SET @a="é"' # why
              skip-log-bin
            [mariadb]
              max_connections = 350
            """,
            "shell", Run.sample("sysbench/sweep.sh"));

    @TempDir
    Path folder;

    /** What the file comes to, in a form that can be compared. */
    private String read(String format, byte[] bytes) throws IOException {
        Path file = Files.write(Files.createDirectories(folder.resolve("a b")).resolve("the file.yaml"), bytes);
        if (format.equals("options") || format.equals("shell")) {
            Source source = Source.read(file.toString());
            return new ProfileImport(Optional.empty(), Optional.empty(), Map.of(), new Passwords())
                    .read(Map.of(FileKind.of(source), List.of(source)), List.of())
                    .keys()
                    .toString();
        }
        if (format.equals("profile")) {
            return Planner.plan(Profiles.load(file.toString()), new Passwords()).toString();
        }
        Planner.plan(
                Profile.EMPTY.set("workload.name", "sql", "test").set("workload.file", file.toString(), "test"),
                new Passwords());
        return new YAMLMapper().readTree(TextFile.read(file, 1 << 20)).toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"profile", "workload", "options", "shell"})
    void everyFormGivesTheSame(String format) throws IOException {
        String text = requireNonNull(SAMPLES.get(format));
        String expected = read(format, text.getBytes(UTF_8));
        for (byte[] form : List.of(
                text.replace("\n", "\r\n").getBytes(UTF_8),
                ("\uFEFF" + text).getBytes(UTF_8),
                ("\uFEFF" + text.replace("\n", "\r\n")).getBytes(StandardCharsets.UTF_16LE),
                text.getBytes(StandardCharsets.UTF_16),
                text.replace(" = ", "\t=\t").replace("c\t=\t", "c = ").getBytes(UTF_8),
                ("\n \n" + text + " \n\n").replace("\n\n", "\n").getBytes(UTF_8),
                text.replace("server", "Server")
                        .replace("mysqld", "MYSQLD")
                        .replace("max_c", "Max-C")
                        .getBytes(UTF_8))) {
            assertThat(read(format, form))
                    .as(new String(form, StandardCharsets.ISO_8859_1))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"profile", "workload", "options", "shell"})
    @Timeout(60)
    void noDamageGivesAnythingButAResultOrAnAdvice(String format) throws IOException {
        List<String> pieces = List.of(
                ("\t~\n~ ~:~- ~[~]~{~}~'~\"~\\~#~&a ~*a~<<: ~|~>~!~!!int ~\"\\UFFFFFFFF\"~$~${~$(~`~(~)~;~=~\0~é~-1~0~1e999~99999999999999999999"
                                + "~!include the file.yaml~extends: the file.yaml~done~for ~<<~vary: ~---\n~? ")
                        .split("~", -1));
        Random random = new Random(8);
        for (int round = 0; round < (Boolean.getBoolean("full.matrix") ? 3000 : 250); round++) {
            StringBuilder text = new StringBuilder(requireNonNull(SAMPLES.get(format)));
            for (int change = random.nextInt(4); change >= 0; change--) {
                int at = random.nextInt(text.length() + 1);
                text.replace(
                        at,
                        at + (random.nextBoolean() ? 0 : random.nextInt(12)),
                        pieces.get(random.nextInt(pieces.size())).repeat(random.nextInt(20) == 0 ? 3000 : 1));
            }
            Throwable failure =
                    catchThrowable(() -> read(format, text.toString().getBytes(UTF_8)));
            if (failure != null) {
                assertThat(failure)
                        .as("%s", text)
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining("\n");
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"profile, 'line 1:'", "workload, 'line 13:'", "options, 'yaml:2:'"})
    void anotherEncodingIsRefusedWithItsLine(String format, String line) {
        String text = requireNonNull(SAMPLES.get(format));
        assertThatThrownBy(() -> read(format, text.getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContainingAll(line, "not UTF-8", "Save the file as UTF-8");
        assertThatThrownBy(() -> read(format, text.getBytes(StandardCharsets.UTF_16LE)))
                .hasMessageContainingAll("line 1:", "not UTF-8");
    }

    @ParameterizedTest
    @ValueSource(strings = {"options", "shell"})
    void aStrayByteInACommentChangesNothing(String format) throws IOException {
        String text = requireNonNull(SAMPLES.get(format));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes("# für\n".getBytes(StandardCharsets.ISO_8859_1));
        bytes.writeBytes(text.getBytes(UTF_8));
        assertThat(read(format, bytes.toByteArray())).isEqualTo(read(format, text.getBytes(UTF_8)));
    }

    @Test
    void yamlThatIsIndentedWithTabsIsRefusedWithItsLine() {
        assertThatThrownBy(() -> YamlNode.parse("a:\n  b:\n\tc: 1\n", "f"))
                .hasMessageContainingAll("f, line 3", "Indent with spaces");
    }

    @Test
    void anArgumentThatTheLocaleHasSpoiltIsRefused() {
        Run run = new Run();
        assertThat(run.run("run", "--dry-run", "--set", "server.init_connect=caf" + TextFile.UNDECODED))
                .isEqualTo(2);
        assertThat(run.err()).contains("LC_ALL=C.UTF-8");
    }

    static Stream<Arguments> pastALimit() {
        String ten = ": [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n";
        return Stream.of(
                Arguments.of("vary:\n" + lines(9, n -> "  server.o" + n + ten), "more than 2000 variants"),
                Arguments.of(lines(1001, n -> "server.o" + n + ": 1\n"), "more than 1000 keys"),
                Arguments.of("extends: the file.yaml", "extends itself"),
                Arguments.of("a: " + "[".repeat(100_000), "Nesting Depth"),
                Arguments.of(
                        "a0: &a0 x\n"
                                + lines(
                                        12,
                                        n -> "a" + (n + 1) + ": &a" + (n + 1) + " [" + ("*a" + n + ",").repeat(9)
                                                + "]\n"),
                        "200000 values"),
                Arguments.of("#".repeat(1_000_001), "larger than the limit"));
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining());
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("pastALimit")
    @Timeout(60)
    void aProfilePastALimitIsRefused(String text, String message) {
        assertThatThrownBy(() -> read("profile", text.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
