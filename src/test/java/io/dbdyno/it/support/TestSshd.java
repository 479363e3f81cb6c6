package io.dbdyno.it.support;

import static io.dbdyno.it.support.Processes.await;
import static io.dbdyno.it.support.Processes.end;
import static io.dbdyno.it.support.Processes.isSshd;
import static io.dbdyno.it.support.Processes.output;
import static io.dbdyno.it.support.Processes.stat;
import static io.dbdyno.it.support.Processes.unchecked;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A real OpenSSH server on loopback. Its one account exists only in files of its own (libnss-wrapper). It has the
 * caller's user id, or nobody's if the caller is root, and cannot gain privileges.
 */
public final class TestSshd implements AutoCloseable {
    private static final int NOBODY = 65_534;
    private static final String MARK = "DBDYNO_TEST_SSHD";

    private final Path folder;
    private final String address;
    private final int port;
    private final String user;
    private final int uid;
    private final int gid;
    private final List<String> unprivileged = new ArrayList<>();
    private final Map<String, String> account;
    private @Nullable Process listener;

    /** What to start. Keys that are not given are generated. */
    public static final class Builder {
        private final String address;
        private final Map<String, String> environment = new LinkedHashMap<>();
        private int port;
        private String user = "tester";
        private @Nullable String hostKey;
        private @Nullable String authorizedKey;

        private Builder(String address) {
            this.address = address;
        }

        /** A free one unless given. */
        public Builder port(int number) {
            port = number;
            return this;
        }

        public Builder user(String name) {
            user = name;
            return this;
        }

        /** The text of a private key file. */
        public Builder hostKey(String privateKey) {
            hostKey = privateKey;
            return this;
        }

        /** A line of authorized_keys, accepted as well as {@link TestSshd#loginKey}. */
        public Builder authorizedKey(String line) {
            authorizedKey = line;
            return this;
        }

        /** A variable of every login. {@code PATH} replaces the usual one, which starts with {@link TestSshd#bin}. */
        public Builder env(String name, String value) {
            environment.put(name, value);
            return this;
        }

        public TestSshd start() {
            Programs.require("sshd");
            Programs.require("ssh");
            return unchecked(() -> {
                TestSshd sshd = new TestSshd(this);
                try {
                    sshd.configure(this);
                    sshd.restart();
                    return sshd;
                } catch (Exception | AssertionError e) {
                    sshd.close();
                    throw e;
                }
            });
        }
    }

    /** On an address such as 127.0.0.2. */
    public static Builder on(String address) {
        assertThat(address).matches("127(\\.\\d{1,3}){3}");
        return new Builder(address);
    }

    private TestSshd(Builder wanted) throws IOException {
        unprivileged.addAll(List.of(Programs.require("setpriv").toString(), "--no-new-privs"));
        address = wanted.address;
        user = wanted.user;
        try (ServerSocket free = wanted.port == 0 ? new ServerSocket(0, 1, InetAddress.getByName(address)) : null) {
            port = free == null ? wanted.port : free.getLocalPort();
        }
        folder = Files.createTempDirectory("sshd");
        int caller = (Integer) Files.getAttribute(folder, "unix:uid");
        uid = caller == 0 ? NOBODY : caller;
        gid = caller == 0 ? NOBODY : (Integer) Files.getAttribute(folder, "unix:gid");
        if (caller == 0) {
            unprivileged.addAll(List.of("--reuid=" + uid, "--regid=" + gid, "--clear-groups"));
        }
        account = Map.of(
                "LD_PRELOAD",
                "libnss_wrapper.so",
                "NSS_WRAPPER_PASSWD",
                folder.resolve("passwd").toString(),
                "NSS_WRAPPER_GROUP",
                folder.resolve("group").toString(),
                MARK,
                folder.toString());
    }

    private void configure(Builder wanted) throws IOException {
        Files.createDirectory(home());
        Files.createDirectory(bin());
        Files.writeString(folder.resolve("passwd"), "%s:*:%d:%d::%s:/bin/sh\n".formatted(user, uid, gid, home()));
        Files.writeString(folder.resolve("group"), "%s:x:%d:\n".formatted(user, gid));
        Path hostKey = folder.resolve("host_key");
        if (wanted.hostKey == null) {
            generate(hostKey);
        } else {
            Files.writeString(hostKey, wanted.hostKey.strip() + "\n");
            Files.setPosixFilePermissions(hostKey, PosixFilePermissions.fromString("rw-------"));
        }
        Files.writeString(
                knownHosts(),
                "[" + address + "]:" + port + " " + output(List.of("ssh-keygen", "-y", "-f", hostKey.toString())));
        generate(loginKey());
        Files.writeString(
                folder.resolve("authorized_keys"),
                Files.readString(folder.resolve("login_key.pub")) + Objects.toString(wanted.authorizedKey, "") + "\n");
        Map<String, String> variables = new LinkedHashMap<>(account);
        variables.putAll(Map.of(
                "PATH",
                bin() + ":" + Path.of(System.getProperty("java.home"), "bin") + ":/usr/bin:/bin:/usr/sbin:/sbin",
                "JAVA_TOOL_OPTIONS",
                "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
                "AWS_ACCESS_KEY_ID",
                "dummy",
                "AWS_SECRET_ACCESS_KEY",
                "dummy",
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_ENDPOINT_URL",
                "http://127.0.0.1:9"));
        variables.putAll(wanted.environment);
        Files.write(
                folder.resolve("sshd_config"),
                List.of(
                        "ListenAddress " + address + ":" + port,
                        "HostKey " + hostKey,
                        "AuthorizedKeysFile " + folder.resolve("authorized_keys"),
                        "PidFile none",
                        "StrictModes no",
                        "UsePAM no",
                        "PasswordAuthentication no",
                        "KbdInteractiveAuthentication no",
                        // The default exchange takes a quarter of a second of CPU for each connection.
                        "KexAlgorithms curve25519-sha256",
                        "SetEnv "
                                + variables.entrySet().stream()
                                        .map(each -> '"'
                                                + each.toString()
                                                        .replace("\\", "\\\\")
                                                        .replace("\"", "\\\"")
                                                + '"')
                                        .collect(joining(" "))));
        try (Stream<Path> files = Files.walk(folder)) {
            files.forEach(this::own);
        }
        if (!output(asLogin("env", "LD_PRELOAD=libnss_wrapper.so", "true")).isEmpty()) {
            Programs.require("libnss-wrapper");
        }
    }

    public String address() {
        return address;
    }

    public int port() {
        return port;
    }

    /** As {@code user@address}, without the port. */
    public String destination() {
        return user + "@" + address;
    }

    /** The login's home, empty at first. */
    public Path home() {
        return folder.resolve("home");
    }

    /** First on the login's PATH. */
    public Path bin() {
        return folder.resolve("bin");
    }

    /** A private key that it accepts. */
    public Path loginKey() {
        return folder.resolve("login_key");
    }

    /** Holds its host key, under {@code [address]:port}. */
    public Path knownHosts() {
        return folder.resolve("known_hosts");
    }

    /** A block of an {@code ssh -F} file, with which {@code ssh ALIAS} logs in here and uses nothing of the caller's. */
    public String clientConfig(String alias) {
        return String.join(
                        "\n  ",
                        "Host " + alias,
                        "HostName " + address,
                        "Port " + port,
                        "User " + user,
                        "IdentityFile " + loginKey(),
                        "IdentitiesOnly yes",
                        "IdentityAgent none",
                        "UserKnownHostsFile " + knownHosts(),
                        "GlobalKnownHostsFile none")
                + "\n";
    }

    /** Puts a stand-in command, the body of an sh script, into {@link #bin}. */
    public Path command(String name, String script) {
        return unchecked(() -> {
            Path file = Files.writeString(bin().resolve(name), "#!/bin/sh\n" + script + "\n");
            return own(Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-xr-x")));
        });
    }

    /** Gives the login a file or folder that the test made. */
    public Path own(Path file) {
        return unchecked(() -> Files.setAttribute(file, "unix:uid", uid, LinkOption.NOFOLLOW_LINKS));
    }

    /** What logins have started and is still running, orphans included, without sshd's own processes. */
    public List<ProcessHandle> processes() {
        return all().stream().filter(process -> !isSshd(process)).toList();
    }

    /** Drops every open connection. What they started is left to notice, and new connections are accepted. */
    public void cutConnections() {
        end(() -> all().stream()
                .filter(process -> isSshd(process) && (listener == null || process.pid() != listener.pid()))
                .toList());
    }

    /** Like a power cut: it and everything started under it end, and the files stay. */
    public synchronized void stop() {
        end(this::all);
        listener = null;
    }

    /** Like a reboot: {@link #stop}, then listening again with the same address and keys. */
    public synchronized void restart() {
        stop();
        List<String> command = asLogin("env", "-i");
        account.forEach((name, value) -> command.add(name + "=" + value));
        command.addAll(List.of(
                Programs.require("sshd").toString(),
                "-D",
                "-e",
                "-f",
                folder.resolve("sshd_config").toString()));
        Process started = unchecked(() -> new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start());
        listener = started;
        await(() -> !started.isAlive() || log().contains("Server listening on"));
        assertThat(log()).contains("Server listening on");
    }

    /** What sshd has said since it last started, such as a line for each accepted login. */
    public String log() {
        return unchecked(() -> Files.readString(folder.resolve("log")));
    }

    @Override
    public synchronized void close() {
        if (Files.exists(folder)) {
            stop();
            output(List.of("chmod", "-R", "u+rwX", folder.toString()));
            assertThat(output(List.of("rm", "-rf", folder.toString()))).isEmpty();
        }
    }

    /** An orphan is known by the mark in its environment, which only its own user may be able to read. */
    private List<ProcessHandle> all() {
        Stream<ProcessHandle> marked = output(
                        asLogin("sh", "-c", "grep -lszxF \"$0\" /proc/[0-9]*/environ", MARK + "=" + folder))
                .lines()
                .flatMap(file -> ProcessHandle.of(Long.parseLong(file.replaceAll("\\D", ""))).stream());
        return Stream.concat(
                        marked,
                        Stream.ofNullable(listener).filter(Process::isAlive).map(Process::toHandle))
                .flatMap(process -> Stream.concat(Stream.of(process), process.descendants()))
                .distinct()
                .filter(process -> stat(process).matches("(?s).*\\) [^Z] .*"))
                .toList();
    }

    private List<String> asLogin(String... command) {
        List<String> all = new ArrayList<>(unprivileged);
        all.addAll(List.of(command));
        return all;
    }

    private static void generate(Path key) {
        assertThat(output(List.of("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "test", "-f", key.toString())))
                .isEmpty();
    }
}
