package io.dbdyno.it.contract;

import io.dbdyno.DbdynoException;
import io.dbdyno.Result;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.BenchProcess;
import io.dbdyno.it.support.TestSshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;

/** The contract on an SSH host, which needs the built jar. */
class SshContractIT extends ManagedTargetContract {
    @AutoClose
    private TestSshd sshd;

    @BeforeAll
    void start() {
        sshd = TestSshd.on("127.0.0.41").start();
    }

    @Override
    Result run(Path workload, Map<String, String> keys, List<String> values, boolean interrupt) throws IOException {
        Path config = Files.writeString(folder.resolve("config"), sshd.clientConfig("box"));
        Path out = folder.resolve("out");
        List<Object> args = new ArrayList<>(List.of(
                "run",
                "--workload",
                workload,
                "--vary",
                VARIED + "=" + String.join(",", values),
                "--out",
                out,
                "--set",
                "target.host=box",
                "--set",
                "target.ssh-config=" + config));
        keys.forEach((key, value) -> args.addAll(List.of("--set", key + "=" + value)));
        try (BenchProcess bench = BenchJar.in(folder).start(args.toArray())) {
            if (interrupt) {
                bench.awaitLine("trial 1/2");
                bench.await("the load", this::isLoaded);
                bench.signal("INT");
            }
            BenchJar.Outcome outcome = bench.waitForExit();
            if (!interrupt && outcome.exit() != 0) {
                throw new DbdynoException(outcome.toString());
            }
        }
        return Result.read(out);
    }

    @Override
    long leftovers() throws InterruptedException {
        for (int tries = 0; tries < 300 && !sshd.processes().isEmpty(); tries++) {
            Thread.sleep(100);
        }
        return sshd.processes().size();
    }

    /** A server that has only started has used far less CPU. */
    private boolean isLoaded() {
        return sshd.processes().stream()
                .map(ProcessHandle::info)
                .anyMatch(info -> info.commandLine().orElse("").matches("\\S*(mariadbd|mysqld) .*")
                        && info.totalCpuDuration().orElse(Duration.ZERO).toMillis() > 1000);
    }
}
