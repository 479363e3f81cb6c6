package io.dbdyno.internal.engine.server;

import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.Services;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import java.nio.file.Path;

/** The keys that choose a managed server's binaries. */
public final class ServerKeys {
    public static final Key<String> ENGINE =
            Key.text("target.engine", "the managed server: " + engines()).changes(Aspect.ENGINE, Aspect.BINARY);
    public static final Key<Path> HOME = Key.path("target.server-home", "the server's install folder or build tree")
            .changes(Aspect.BINARY);

    public static final Key<String> VERSION = Key.text(
                    "target.server-version",
                    "the server's version, such as 10.11 or 11.4.5",
                    text -> text.matches("\\d{1,3}(\\.\\d{1,3}){0,2}"),
                    "a version such as 10.11 or 11.4.5")
            .changes(Aspect.BINARY);

    public static final Key<Transport> TRANSPORT = Key.choice(
                    "target.transport",
                    Transport.class,
                    "how users reach the server: tcp, which is the default, or socket")
            .changes(Aspect.TRANSPORT);

    /** A managed database that stays up, in the variants that run on it. Its class is its kind of target's own. */
    public static final Key<AutoCloseable> RUNNING =
            Key.object("target.running", "a server that a program has started");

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

    /** Whether the settings ask for this version, or for none. */
    public static boolean accept(Settings settings, String version) {
        return settings.find(VERSION).map(wanted -> matches(wanted, version)).orElse(true);
    }

    private static String engines() {
        return Services.all(ServerKind.class).stream()
                .map(ServerKind::name)
                .map(name -> name + (name.equals(Engine.usual().name()) ? ", which is the default" : ""))
                .collect(joining(", "))
                .replaceFirst(", (\\w+)$", " or $1");
    }
}
