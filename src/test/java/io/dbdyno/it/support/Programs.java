package io.dbdyno.it.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Programs that some tests need. */
public final class Programs {
    private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

    private Programs() {}

    /** The first of these names on the PATH or in sbin. Skips the test if there is none, or fails it if {@code CI=true}. */
    public static Path require(String... names) {
        Optional<Path> found = Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":", -1))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        need(found.isPresent(), names[0] + " is not installed");
        return found.orElseThrow();
    }

    /** Skips the test unless it has what it needs, or fails it if {@code CI=true}. The reason is printed, since Maven prints only a count. */
    public static void need(boolean present, String missing) {
        assertThat(present || !"true".equals(System.getenv("CI"))).as(missing).isTrue();
        if (!present && SAID.add(missing)) {
            System.err.println("Some tests are skipped: " + missing);
        }
        assumeTrue(present, missing);
    }
}
