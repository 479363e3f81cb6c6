package io.dbdyno.it.ssh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.cloud.internal.ssh.SshTargetKind;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.internal.target.TargetRequest;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.TestSshd;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What stops a run on SSH hosts before anything is sent to them. */
class SshRefusalsIT {
    @TempDir
    static Path temp;

    @AutoClose
    private static TestSshd sshd;

    @BeforeAll
    static void start() {
        sshd = TestSshd.on("127.0.0.23").start();
    }

    @Test
    void aChangedHostKeyStopsTheRunBeforeAnyLogin() throws Exception {
        String otherKey = Files.readString(Path.of(sshd.loginKey() + ".pub"));
        Path known = Files.writeString(temp.resolve("known"), "[127.0.0.23]:" + sshd.port() + " " + otherKey);
        sshd.restart();

        String errors = BenchJar.in(temp)
                .run(
                        "run",
                        "--set",
                        "target.host=box",
                        "--set",
                        "target.ssh-config=" + config("UserKnownHostsFile " + known))
                .expect(1)
                .err();

        assertThat(errors).contains("The host key of box has changed").doesNotContain("\tat ", "@@@");
        assertThat(sshd.log()).doesNotContain("Accepted");
    }

    @Test
    void anUnknownHostKeyIsNeitherAskedAboutNorStored() {
        Path known = temp.resolve("none yet");

        assertThatThrownBy(() -> open("UserKnownHostsFile \"" + known + "\""))
                .hasMessageStartingWith("The host key of box is not known");
        assertThat(known).doesNotExist();
    }

    @Test
    void aRefusedLoginAndAnUnreachableHostAreToldApart() {
        assertThatThrownBy(() -> open("User stranger")).hasMessageStartingWith("box refused the login");
        sshd.stop();
        try {
            assertThatThrownBy(() -> open(""))
                    .hasMessageStartingWith("SSH to box failed")
                    .hasMessageContaining("Connection refused");
        } finally {
            sshd.restart();
        }
    }

    @Test
    void aFolderWithSomebodysFilesIsLeftAsItIs() throws Exception {
        Path folder = sshd.own(Files.createDirectory(sshd.home().resolve("work")));
        Path file = Files.writeString(folder.resolve(".notes"), "mine");

        assertThatThrownBy(() -> open("", "target.directory=~/work"))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(folder + " on box holds files that dbdyno did not put there");
        assertThat(folder.toFile().list()).containsExactly(".notes");
        assertThat(file).hasContent("mine");
    }

    @Test
    void anOldOrMissingJavaIsNamed() {
        sshd.command("java8", "echo 'openjdk version \"1.8.0_402\"' >&2");

        assertThatThrownBy(() -> open("", "target.java=java8"))
                .hasMessageContainingAll("no Java 17", "1.8.0_402", "target.java");
        assertThatThrownBy(() -> open("", "target.java=java99"))
                .hasMessageContainingAll("no Java 17", "not on the PATH");
    }

    @Test
    void aConfigForInteractiveLoginsWorksAndTheDefaultFolderIsPrivate() throws Exception {
        open("RemoteCommand exit 3\nRequestTTY force");

        assertThat(Files.getPosixFilePermissions(sshd.home().resolve(".cache/dbdyno-ssh")))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "target.host=-v",
                "target.host=me@-v",
                "target.host=box -p 2",
                "target.client=-v",
                "target.client=ec2",
                "target.address=0.0.0.0",
                "target.address=::",
                "target.address=db1",
                "target.server-home=build",
                "target.directory=~other"
            })
    void aBadValueIsRefusedByName(String setting) {
        String[] pair = setting.split("=", 2);

        assertThatThrownBy(() ->
                        plan(Profile.EMPTY.set("target.host", "box", "test").set(pair[0], pair[1], "test")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(pair[0]);
    }

    @Test
    void thePlanNamesEveryHostAndConnectsToNone() throws Exception {
        sshd.restart();
        Path profile = Files.writeString(
                temp.resolve("lab.yaml"),
                "target: {host: box, client: me@box, server-home: ~/maria, ssh-config: " + config("") + "}\n");

        assertThat(BenchJar.in(temp)
                        .run("run", "--profile", profile, "--vary", "target.host=box,you@box", "--dry-run")
                        .expect(0)
                        .out())
                .contains("server on box", "server on you@box", "load generator on me@box");
        assertThat(BenchJar.in(temp)
                        .run("run", "--profile", profile, "--url", "jdbc:mariadb://127.0.0.1:9/db", "--dry-run")
                        .expect(0)
                        .out())
                .contains("load generator on me@box", "database db on 127.0.0.1:9")
                .doesNotContain("server on box");
        assertThat(sshd.log()).hasLineCount(1);
    }

    @Test
    void cleanDoesNotTakeThisMachineForTheClientsLocalhost() {
        assertThat(BenchJar.in(temp)
                        .run("clean", "--url", "jdbc:mariadb://127.0.0.1:9/db", "--set", "target.client=box")
                        .expect(2)
                        .err())
                .contains("'clean' connects from this machine");
    }

    /** The first value of an option wins, so these lines outrank the working ones. */
    private static Path config(String lines) throws IOException {
        return Files.writeString(temp.resolve("config"), lines + "\n" + sshd.clientConfig("box"));
    }

    private static void open(String configLines, String... settings) throws IOException, InterruptedException {
        Profile profile = Profile.EMPTY
                .set("target.host", "box", "test")
                .set("target.ssh-config", config(configLines).toString(), "test");
        for (String setting : settings) {
            String[] pair = setting.split("=", 2);
            profile = profile.set(pair[0], pair[1], "test");
        }
        new SshTargetKind()
                .open(TargetRequest.of(plan(profile).variants()), Context.silent())
                .close();
    }

    private static Plan plan(Profile profile) {
        return Planner.plan(profile, new Passwords());
    }
}
