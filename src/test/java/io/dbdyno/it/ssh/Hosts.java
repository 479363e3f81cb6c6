package io.dbdyno.it.ssh;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.TestSshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A server host and a client host on loopback, with the aliases that a user's SSH config gives them. */
final class Hosts implements AutoCloseable {
    static final String SERVER = "walnut";
    static final String CLIENT = "hazel";
    /** Below each home. */
    static final String DIRECTORY = "it's a \"$(bench)\" dir";

    final TestSshd server = TestSshd.on("127.0.0.21").user("dba").start();
    final TestSshd client = TestSshd.on("127.0.0.22").user("driver").start();
    final Path config;
    private final Path folder;

    Hosts(Path folder) throws IOException {
        this.folder = folder;
        config = Files.writeString(
                folder.resolve("my ssh's config"), server.clientConfig(SERVER) + client.clientConfig(CLIENT));
    }

    BenchJar bench() {
        return BenchJar.in(folder);
    }

    /** A small run, with these flags too. */
    Object[] run(Path out, Object... flags) {
        return Stream.concat(
                        Stream.of(
                                "run",
                                "--warehouses",
                                1,
                                "--users",
                                2,
                                "--rampup",
                                "0s",
                                "--json",
                                "--out",
                                out,
                                "--set",
                                "target.ssh-config=" + config,
                                "--set",
                                "target.directory=" + DIRECTORY),
                        Stream.of(flags))
                .toArray();
    }

    List<ProcessHandle> processes() {
        return Stream.concat(server.processes().stream(), client.processes().stream())
                .toList();
    }

    /** Fails unless all of them end by themselves. */
    static void awaitEnd(Supplier<List<ProcessHandle>> processes) throws InterruptedException {
        for (int tries = 0; tries < 600 && !processes.get().isEmpty(); tries++) {
            Thread.sleep(100);
        }
        assertThat(processes.get()).extracting(ProcessHandle::info).isEmpty();
    }

    @Override
    public void close() {
        try (server;
                client) {
            client.stop();
        }
    }
}
