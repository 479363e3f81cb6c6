package io.dbdyno.internal.engine.server;

import io.dbdyno.internal.key.Key;
import java.nio.file.Path;

/** The keys that choose a managed server's binaries. */
public final class ServerKeys {
    public static final Key<Path> HOME = Key.path("target.server-home", "the server's install folder or build tree");
    public static final Key<String> VERSION = Key.of(
            "target.server-version",
            "the server's version, such as 10.11 or 11.4.5",
            text -> {
                if (!text.matches("\\d{1,3}(\\.\\d{1,3}){0,2}")) {
                    throw new IllegalArgumentException("a version such as 10.11 or 11.4.5");
                }
                return text;
            },
            text -> text);

    public static final Key<String> ENGINE =
            Key.text("target.engine", "the managed server: mariadb, which is the default, mysql or postgresql");

    public static final Key<Transport> TRANSPORT = Key.choice(
            "target.transport", Transport.class, "how users reach the server: tcp, which is the default, or socket");

    /** How users reach a managed server on their own machine. */
    public enum Transport {
        TCP,
        SOCKET
    }

    private ServerKeys() {}

    /** Whole numbers only: 10.1 does not stand for 10.11.2. */
    public static boolean matches(String wanted, String version) {
        return (version + ".").startsWith(wanted + ".");
    }
}
