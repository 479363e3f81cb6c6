package io.dbdyno.cli.internal.command;

import io.dbdyno.cli.internal.terminal.Terminal;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.Map;
import java.util.stream.Stream;

/** Runs commands in this process, and gathers what they print. */
final class Run {
    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    /** One of the importers' sample files, as it is stored. */
    static String sample(String name) {
        try {
            return Files.readString(Path.of("../importers/src/test/resources", name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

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
