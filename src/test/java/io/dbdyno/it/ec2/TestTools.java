package io.dbdyno.it.ec2;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.it.support.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What {@code .ci/tools} puts into the build folder. */
final class TestTools {
    static final Path PROJECT = Path.of(requireNonNull(System.getProperty("project.root")));

    private TestTools() {}

    /** Skips the test if it is not there, or fails it if {@code CI=true}. */
    static Path require(String file) {
        Path path = PROJECT.resolve("target/test-tools").resolve(file);
        Programs.need(Files.exists(path), path + " is missing; .ci/tools installs it");
        return path;
    }

    /** All that a command prints. It must succeed. */
    static String output(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as("%s", said).isZero();
        return said;
    }
}
