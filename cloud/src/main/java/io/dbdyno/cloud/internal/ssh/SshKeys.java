package io.dbdyno.cloud.internal.ssh;

import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.target.PinningKeys;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The keys of the {@code ssh} target. */
public final class SshKeys {
    /** The {@code ec2} target has it too. */
    public static final Key<Integer> PORT =
            Key.integer("target.ssh-port", 1, 65_535, "the port of the hosts' SSH servers");

    static final String DESTINATION = "an SSH destination such as me@host, without options";
    static final String DEFAULT_DIRECTORY = ".cache/dbdyno-ssh";

    static final Key<String> HOST =
            checked("target.host", "the server's host, as an SSH destination", SshKeys::isDestination, DESTINATION);
    static final Key<Path> CONFIG = Key.path("target.ssh-config", "a file that ssh reads in place of ~/.ssh/config");
    static final Key<String> DIRECTORY =
            remotePath("target.directory", "dbdyno's own folder on each host").orElse(DEFAULT_DIRECTORY);
    static final Key<String> JAVA = remotePath("target.java", "the java program on each host, 17 or later")
            .orElse("java");
    static final Key<String> ADDRESS = checked(
            "target.address",
            "the IP address at which the client reaches the server",
            SshKeys::isAddress,
            "one IP address of the server's host, such as 10.0.0.5");

    /** Kept as written, because only the host can say what it leads to. */
    private static final Key<String> SERVER_HOME = checked(
            ServerKeys.HOME.name(),
            ServerKeys.HOME.help() + ", on its host",
            text -> text.matches("~?/\\P{Cntrl}*"),
            "a path on the server's host that starts with / or ~/");

    /** Those that apply to a client alone. */
    static final List<Key<?>> OF_CLIENT = List.of(PORT, CONFIG, DIRECTORY, JAVA);

    static final List<Key<?>> ALL = Stream.<List<Key<?>>>of(
                    List.of(HOST, JdbcKeys.CLIENT, ADDRESS),
                    OF_CLIENT,
                    List.of(ServerKeys.ENGINE, SERVER_HOME, ServerKeys.VERSION),
                    PinningKeys.ALL)
            .flatMap(List::stream)
            .toList();

    private SshKeys() {}

    static boolean isDestination(String text) {
        return text.matches("[^\\s\\p{Cntrl},]*[^\\s\\p{Cntrl},@]") && !text.matches("(ssh://|.*@)?-.*");
    }

    private static boolean isAddress(String text) {
        if (text.matches("((25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)\\.){3}(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)")) {
            return !text.equals("0.0.0.0");
        }
        try {
            // In brackets it is parsed, and never looked up.
            return text.matches("[\\p{XDigit}:]*:[\\p{XDigit}:]*")
                    && !InetAddress.getByName("[" + text + "]").isAnyLocalAddress();
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private static Key<String> remotePath(String name, String help) {
        return checked(
                name,
                help,
                text -> text.matches("(~/|[^~\\p{Cntrl}])\\P{Cntrl}*"),
                "a path on the host: absolute, or below the login's home");
    }

    private static Key<String> checked(String name, String help, Predicate<String> valid, String expected) {
        return Key.of(
                name,
                help,
                text -> {
                    if (!valid.test(text)) {
                        throw new IllegalArgumentException(expected);
                    }
                    return text;
                },
                text -> text);
    }
}
