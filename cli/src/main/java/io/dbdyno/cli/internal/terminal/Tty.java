package io.dbdyno.cli.internal.terminal;

import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Tells whether a standard stream is a terminal. */
final class Tty {
    static final int INPUT = 0;
    static final int ERROR = 2;

    private Tty() {}

    /** The JDK can only tell for input and output together, which would lose progress under {@code --json > file}. */
    static boolean attached(int descriptor) {
        try {
            String device = Files.readSymbolicLink(Path.of("/proc/self/fd/" + descriptor))
                    .toString();
            return device.matches("/dev/(pts/|tty|console).*");
        } catch (IOException e) {
            return console().isPresent();
        }
    }

    /** The console, if both standard input and standard output are a terminal. */
    static Optional<Console> console() {
        return Optional.ofNullable(System.console()).filter(Tty::isTerminal);
    }

    /** Java 22 to 24 hand out a console for redirected streams too; older ones lack the method that tells. */
    private static boolean isTerminal(Console console) {
        try {
            return Boolean.TRUE.equals(Console.class.getMethod("isTerminal").invoke(console));
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }
}
