package io.dbdyno.cloud.internal.ssh;

import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.host.HostLostException;
import io.dbdyno.cloud.internal.host.RemoteHost;
import io.dbdyno.internal.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A host reached through the {@code ssh} program, so that the user's keys, agent, known hosts and config all apply. */
public final class SshHost implements RemoteHost {
    private static final int SSH_FAILED = 255;
    private static final Path SETSID = Path.of("/usr/bin/setsid");
    private static final String NO_SSH = "The ssh program cannot be started.\nInstall OpenSSH's client.";
    /** No questions, a dead network noticed in about a minute, and none of a config's extras for interactive logins. */
    private static final List<String> OUR_OPTIONS = List.of(
            "BatchMode=yes",
            "ConnectTimeout=15",
            "ServerAliveInterval=10",
            "ServerAliveCountMax=6",
            "LogLevel=INFO",
            "RemoteCommand=none",
            "ClearAllForwardings=yes",
            "PermitLocalCommand=no");

    private final String destination;
    private final List<String> options;

    /** The options are arguments of {@code ssh}, and outrank ours. */
    public SshHost(String destination, List<String> options) {
        this.destination = destination;
        this.options = List.copyOf(options);
    }

    /**
     * A machine of ours. Nothing of the user's applies: one login key, and one known host key.
     *
     * @param alias the machine's name in the file of known hosts
     */
    public static SshHost pinned(String user, String address, int port, Path key, Path knownHosts, String alias) {
        return new SshHost(
                user + "@" + address,
                List.of(
                        "-F",
                        "none",
                        "-p",
                        Integer.toString(port),
                        "-o",
                        "IdentityFile=" + quoted(key),
                        "-o",
                        "IdentitiesOnly=yes",
                        "-o",
                        "IdentityAgent=none",
                        "-o",
                        "UserKnownHostsFile=" + quoted(knownHosts),
                        "-o",
                        "GlobalKnownHostsFile=none",
                        "-o",
                        "HostKeyAlias=" + alias,
                        "-o",
                        "StrictHostKeyChecking=yes"));
    }

    @Override
    public String name() {
        return destination;
    }

    @Override
    public Process start(String commandLine) {
        // In a session of its own, Ctrl-C reaches only us, and we can still tell the host to stop.
        List<String> command = new ArrayList<>(Files.isExecutable(SETSID) ? List.of(SETSID.toString()) : List.of());
        command.addAll(List.of("ssh", "-T"));
        command.addAll(options);
        OUR_OPTIONS.forEach(option -> command.addAll(List.of("-o", option)));
        command.addAll(List.of("--", destination, "sh -c " + Shell.word(commandLine)));
        ProcessBuilder builder = new ProcessBuilder(command);
        // BatchMode does not reach the ssh of a jump host. This answers its questions with a refusal.
        builder.environment().putAll(Map.of("SSH_ASKPASS", "false", "SSH_ASKPASS_REQUIRE", "force"));
        try {
            return builder.start();
        } catch (IOException e) {
            throw new DbdynoException(NO_SSH, e);
        }
    }

    @Override
    public Optional<HostLostException> lost(int status, String errors) {
        if (status != 0 && errors.startsWith("setsid: ") && errors.contains(" ssh: ")) {
            return Optional.of(new HostLostException(NO_SSH, true));
        }
        return status == SSH_FAILED ? Optional.of(explain(errors)) : Optional.empty();
    }

    private HostLostException explain(String errors) {
        List<String> lines = errors.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
        String said = lines.isEmpty()
                ? "the connection closed"
                : String.join(" | ", lines.subList(Math.max(0, lines.size() - 2), lines.size()));
        String login = Shell.line(Stream.of(List.of("ssh"), options, List.of(destination))
                .flatMap(List::stream)
                .toList());
        if (errors.contains("HOST IDENTIFICATION HAS CHANGED") || errors.contains("REVOKED HOST KEY")) {
            return new HostLostException(
                    "The host key of " + destination + " has changed or is revoked, so nothing was sent to it.\n"
                            + "Find out why before you replace the known key. This shows both: " + login,
                    true);
        }
        if (errors.contains("Host key verification failed")) {
            return new HostLostException(
                    "The host key of " + destination + " is not known, so nothing was sent to it.\n"
                            + "Log in once, and check the fingerprint that ssh shows: " + login,
                    true);
        }
        if (errors.contains("Permission denied (") || errors.contains("Too many authentication failures")) {
            return new HostLostException(
                    destination + " refused the login: " + said
                            + "\nNo password or passphrase is asked for. Add your key with ssh-add, until this needs neither: "
                            + login,
                    true);
        }
        return new HostLostException(
                "SSH to " + destination + " failed: " + said + "\nCheck the host and the network, with: " + login,
                false);
    }

    /** As an option's value, where {@code ssh} splits at spaces and expands {@code %}. */
    private static String quoted(Path file) {
        return '"' + file.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("%", "%%") + '"';
    }
}
