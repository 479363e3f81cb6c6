package io.dbdyno.it.released;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.InProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The files that the released jar wrote, and the ways in which today's answers are held to them. */
final class Released {
    static final Path FILES = Path.of("resources/released").toAbsolutePath();

    /** Sentences for people, which may be reworded. */
    private static final Set<String> PROSE = Set.of("message", "help", "description", "detail");

    private Released() {}

    static JsonNode json(String file) throws IOException {
        return new ObjectMapper().readTree(FILES.resolve(file).toFile());
    }

    static BenchJar.Outcome bench(Object... args) {
        return InProcess.run(Map.of(), args);
    }

    /** Today's JSON may have more fields, but has each of the released ones with its value. */
    static void assertKept(String path, JsonNode released, JsonNode today) {
        assertThat(today.getNodeType()).as(path).isEqualTo(released.getNodeType());
        if (released.isObject()) {
            released.properties()
                    .forEach(field ->
                            assertKept(path + "/" + field.getKey(), field.getValue(), today.path(field.getKey())));
        } else if (released.isArray()) {
            assertThat(today).as(path).hasSameSizeAs(released);
            for (int at = 0; at < released.size(); at++) {
                assertKept(path + "/" + at, released.get(at), today.get(at));
            }
        } else if (released.isNumber()) {
            assertThat(today.asDouble()).as(path).isCloseTo(released.asDouble(), withinPercentage(1e-6));
        } else if (!PROSE.contains(path.substring(path.lastIndexOf('/') + 1))) {
            assertThat(today).as(path).isEqualTo(released);
        }
    }

    /** The path of every field, with {@code []} for any element of a list. */
    static Set<String> fields(JsonNode json) {
        Set<String> paths = new TreeSet<>();
        if (json.isArray()) {
            json.forEach(element -> fields(element).forEach(path -> paths.add("[]" + path)));
        }
        json.properties().forEach(field -> {
            paths.add("." + field.getKey());
            fields(field.getValue()).forEach(path -> paths.add("." + field.getKey() + path));
        });
        return paths;
    }
}
