package io.dbdyno.cli.internal.command;

import io.dbdyno.cli.internal.terminal.Terminal;
import java.io.StringWriter;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;

/** Runs commands in this process, and gathers what they print. */
final class Run {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    int run(Object... args) {
        return Commands.execute(
                new Invocation(new Terminal(out, err, false), Map.of(), Clock.systemUTC(), () -> false),
                Stream.of(args).map(String::valueOf).toArray(String[]::new));
    }

    String out() {
        return out.toString();
    }

    String err() {
        return err.toString();
    }
}
