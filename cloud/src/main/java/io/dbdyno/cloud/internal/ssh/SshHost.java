package io.dbdyno.cloud.internal.ssh;

import io.dbdyno.DbdynoException;
import io.dbdyno.cloud.internal.host.Host;
import io.dbdyno.cloud.internal.host.HostLostException;
import io.dbdyno.internal.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A host reached through the {@code ssh} program, so that the user's keys, agent, known hosts and config all apply. */
public final class SshHost implements Host {
    private static final int SSH_FAILED = 255;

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
        List<String> command = new ArrayList<>(List.of("ssh", "-T"));
        command.addAll(options);
        command.addAll(List.of(
                "-o",
                "BatchMode=yes",
                "-o",
                "ConnectTimeout=15",
                "-o",
                "ServerAliveInterval=10",
                "-o",
                "ServerAliveCountMax=6"));
        command.addAll(List.of("--", destination, "sh -c " + Shell.word(commandLine)));
        try {
            return new ProcessBuilder(command).start();
        } catch (IOException e) {
            throw new DbdynoException(
                    "The ssh program cannot be started (" + e.getMessage() + ").\nInstall OpenSSH's client.", e);
        }
    }

    @Override
    public Optional<HostLostException> lost(int status, String errors) {
        boolean refused = errors.contains("Host key verification failed") || errors.contains("Permission denied (");
        return status != SSH_FAILED
                ? Optional.empty()
                : Optional.of(new HostLostException(
                        "SSH to " + destination + " failed: " + errors.strip().replaceAll("\\s*\\R\\s*", " | ")
                                + "\nCheck that 'ssh " + destination + " true' works without a question.",
                        refused));
    }

    /** As an option's value, where {@code ssh} splits at spaces and expands {@code %}. */
    private static String quoted(Path file) {
        return '"' + file.toString().replace("\\", "\\\\").replace("\"", "\\\"").replace("%", "%%") + '"';
    }
}
