package io.dbdyno.it.released;

import static io.dbdyno.it.released.Released.FILES;
import static io.dbdyno.it.released.Released.assertKept;
import static io.dbdyno.it.released.Released.bench;
import static io.dbdyno.it.released.Released.fields;
import static io.dbdyno.it.released.Released.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.it.support.TestPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the release's command line offered is still there, and its profiles mean the same. */
class ReleasedCommandsTest {
    @Test
    void everyCommandHasItsFlags() throws IOException {
        for (String line : Files.readAllLines(FILES.resolve("commands/flags.txt"))) {
            String[] parts = line.split(": ", -1);
            String help = bench((Object[]) (parts[0] + " --help").split(" ", -1))
                    .expect(0)
                    .out();

            assertThat(help).contains("bench " + parts[0]);
            assertThat(help.lines()
                            .filter(option -> option.matches(" {2,6}-.*"))
                            .flatMap(option -> Arrays.stream(option.split("[ ,=\\[]+", -1))))
                    .as(parts[0])
                    .contains(parts[1].split(" ", -1));
        }
    }

    @Test
    void everyKeyHasItsDefault() throws IOException {
        Map<String, JsonNode> today = new HashMap<>();
        bench("profiles", "--keys", "--json")
                .expect(0)
                .json()
                .get("keys")
                .forEach(key -> today.put(key.get("name").asText(), key));

        for (JsonNode key : json("commands/keys.json").get("keys")) {
            String name = key.get("name").asText();
            assertThat(today).containsKey(name);
            // The default number of loaders is that of the machine's CPUs.
            if (!name.equals("loaders")) {
                assertKept(name, key, today.get(name));
            }
        }
    }

    @Test
    void theBundledProfilesAndTheVersionAreListedAsBefore() throws IOException {
        assertThat(bench("profiles", "--json").expect(0).json().findValuesAsText("name"))
                .containsAll(json("commands/profiles.json").findValuesAsText("name"));
        assertThat(fields(bench("--version", "--json").expect(0).json()))
                .containsAll(fields(json("commands/version.json")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "written/base",
                "written/variants",
                "written/engines",
                "imported/hammerdb",
                "imported/sysbench",
                "imported/options"
            })
    void aProfileGivesTheSameVariants(String name) throws IOException {
        if (name.endsWith("engines")) {
            TestPostgres.settings();
        }
        JsonNode released = json("profiles/" + name + ".plan.json");

        JsonNode today = bench("run", "--profile", FILES.resolve("profiles/" + name + ".yaml"), "--dry-run", "--json")
                .expect(0)
                .json();

        assertThat(fields(today)).containsAll(fields(released));
        assertKept("trials", released.get("trials"), today.get("trials"));
        assertKept("variants", released.get("variants"), today.get("variants"));
    }

    /** Status 3 is in {@link ReleasedDatabasesIT}, and 130 needs a signal, which {@code EmbeddedRunIT} sends. */
    @Test
    void eachExitStatusHasItsMeaning() {
        Object result = FILES.resolve("results/unfinished");

        bench("compare", result, result).expect(0);
        bench("check", "--url", "jdbc:mariadb://127.0.0.1:9/bench").expect(1);
        bench("run", "--no-such-flag").expect(2);
        bench("compare", result, result, "--fail-throughput-below", 1_000_000_000)
                .expect(4);
    }
}
