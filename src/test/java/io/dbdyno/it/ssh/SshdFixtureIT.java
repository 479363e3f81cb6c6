package io.dbdyno.it.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.cloud.internal.host.Command;
import io.dbdyno.cloud.internal.ssh.SshHost;
import io.dbdyno.it.support.TestSshd;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SshdFixtureIT {
    @Test
    void loginsAreUnprivilegedAndTheirOrphansAreFoundAndEnded(@TempDir Path folder) throws Exception {
        Path home;
        try (TestSshd sshd = TestSshd.on("127.0.0.2").env("WORD", "a \"b\"").start()) {
            home = sshd.home();
            sshd.command("hostname", "echo stand-in");
            Path config = Files.writeString(folder.resolve("config"), sshd.clientConfig("box"));
            SshHost host = new SshHost("box", List.of("-F", config.toString()));
            Command ran = Command.run(
                    host,
                    "id -u; id -un; pwd; hostname; echo $WORD; grep NoNewPrivs /proc/self/status; setsid sleep 600 >/dev/null 2>&1 &",
                    Duration.ofMinutes(1));
            assertThat(ran.out().lines())
                    .doesNotContain("0")
                    .endsWith("tester", home.toString(), "stand-in", "a \"b\"", "NoNewPrivs:\t1");

            Process open = host.start("echo up; exec cat");
            assertThat(open.inputReader(UTF_8).readLine()).isEqualTo("up");
            sshd.cutConnections();
            assertThat(open.waitFor()).isEqualTo(255);
            assertThat(sshd.processes()).isNotEmpty();

            sshd.restart();
            assertThat(sshd.processes()).isEmpty();
            assertThat(Command.run(host, "true", Duration.ofMinutes(1)).status())
                    .isZero();
        }
        assertThat(home.getParent()).doesNotExist();
    }
}
