package io.dbdyno.importers.internal.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dbdyno.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** No script makes the import hang, overflow its stack or fail with anything but a refusal. */
@Timeout(120)
class ScriptLimitsTest {
    private static final int TRIES = Boolean.getBoolean("full.matrix") ? 20_000 : 1_000;
    private static final Pattern PIECE = Pattern.compile("\\w+|(?s:.)");

    static Stream<Arguments> pastALimit() {
        return Stream.of(
                Arguments.of("while 1 {}", "turns"),
                Arguments.of("while 1 { foreach a [lrepeat 999 a] {} }", "steps"),
                Arguments.of("proc f {} {f}; f", "nesting"),
                Arguments.of("set a " + "[".repeat(50_000), "nesting"),
                Arguments.of("expr " + "(".repeat(50_000), "nesting"),
                Arguments.of("set a a; while 1 {append a $a}", "in a value"),
                Arguments.of("set a [string repeat a 99999]; while 1 {string first ${a}b $a}", "handled"),
                Arguments.of("expr {9 ** 9 ** 9}", "bits"),
                Arguments.of("while 1 vurun", "runs"),
                Arguments.of("#".repeat(1_000_001), "1 MB"),
                Arguments.of("vuset('vu', 1)\nwhile True: pass", "turns"),
                Arguments.of("vuset('vu', 1)\ndef f(): f()\nf()", "nesting"),
                Arguments.of("vuset('vu', " + "(".repeat(9_000) + ")".repeat(9_001), "nesting"),
                Arguments.of("vuset('vu', 1" + "+1".repeat(50_000) + ")", "nesting"),
                Arguments.of("vuset('vu', 1); a = []; a.append(a); a == a", "nesting"),
                Arguments.of("vuset('vu', range(10 ** 12))", "in a value"),
                Arguments.of("vuset('vu', [0] * 10 ** 12)", "in a value"));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("pastALimit")
    void aScriptPastALimitIsRefused(String script, String limit) {
        assertThatThrownBy(() -> Imported.of((script.startsWith("vuset(") ? "" : "dbset db maria\n") + script))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("limit")
                .hasMessageContaining(limit);
    }

    @ParameterizedTest
    @CsvSource({
        "tcl-values.txt, pg-environment.tcl, dbset db maria",
        "python-values.txt, maria-python.py, 'dbset(\"db\", \"maria\")'"
    })
    void mutatedAndRandomScriptsGiveAProfileOrARefusal(String table, String sample, String opening) {
        List<String> seeds = Stream.concat(
                        Stream.of(Imported.resource(sample)),
                        LanguagesTest.table(table)
                                .map(row -> row.get()[0]
                                        .toString()
                                        .replace('⏎', '\n')
                                        .replace('→', '\t'))
                                // A loop that a mutation makes endless costs a whole limit, which the test above
                                // covers.
                                .filter(code -> !code.matches("(?s).*(while|for \\{).*")))
                .toList();
        List<String> words =
                pieces(String.join("\n", seeds) + " exec open vurun source \0 \u00a0 \ud83d 9223372036854775807 1e999");
        Random random = new Random(8);
        int refused = 0;
        for (int done = 0; done < TRIES; done++) {
            List<String> script =
                    done % 10 == 0 ? new ArrayList<>(List.of("")) : pieces(seeds.get(random.nextInt(seeds.size())));
            for (int edits = done % 10 == 0 ? 30 : 1 + random.nextInt(3); edits > 0; edits--) {
                int at = random.nextInt(script.size());
                String word = words.get(random.nextInt(words.size()));
                if (done % 10 == 0 || random.nextInt(3) == 0) {
                    script.add(at, word);
                } else {
                    script.set(at, random.nextInt(3) == 0 ? "" : word);
                }
            }
            String text = opening + "\n" + String.join("", script);
            Throwable thrown = catchThrowable(() -> Imported.of(text));
            if (thrown != null) {
                assertThat(thrown)
                        .as("%s", text)
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining("\n");
                refused++;
            }
        }
        assertThat(refused).isBetween(TRIES / 20, TRIES - TRIES / 20);
    }

    private static List<String> pieces(String text) {
        return new ArrayList<>(
                PIECE.matcher(text).results().map(MatchResult::group).toList());
    }
}
