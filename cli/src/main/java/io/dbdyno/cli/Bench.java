package io.dbdyno.cli;

import io.dbdyno.cli.internal.command.Commands;
import io.dbdyno.cli.internal.command.Invocation;
import io.dbdyno.cli.internal.terminal.Signals;
import io.dbdyno.cli.internal.terminal.Terminal;
import java.time.Clock;
import java.util.Locale;
import java.util.TimeZone;

/** The main class of {@code bench.jar}. */
public final class Bench {
    private Bench() {}

    /**
     * Runs one command and exits with its status.
     *
     * @param args the command and its options
     */
    public static void main(String[] args) {
        // Libraries format numbers and messages in the default locale.
        Locale.setDefault(Locale.ROOT);
        // The drivers convert times through the default zone, and PostgreSQL refuses a login from one that it does not
        // know.
        TimeZone.setDefault(TimeZone.getTimeZone("UTC"));
        Terminal terminal = Terminal.ofProcess();
        Signals signals = Signals.interrupting(Thread.currentThread(), terminal);
        System.exit(Commands.execute(
                new Invocation(terminal, System.getenv(), Clock.systemUTC(), signals::received), args));
    }
}
