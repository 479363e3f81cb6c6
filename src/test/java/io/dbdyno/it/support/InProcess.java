package io.dbdyno.it.support;

import io.dbdyno.cli.internal.command.Commands;
import io.dbdyno.cli.internal.command.Invocation;
import io.dbdyno.cli.internal.terminal.Terminal;
import java.io.StringWriter;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a command in this JVM, which spares the start of another. Paths must be absolute. */
public final class InProcess {
    private InProcess() {}

    /** With these variables beside those of the tests. Each argument is passed as its {@code toString()}. */
    public static BenchJar.Outcome run(Map<String, String> variables, Object... args) {
        Map<String, String> environment = new HashMap<>(TestServer.context().environment());
        environment.putAll(variables);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Commands.execute(
                new Invocation(new Terminal(out, err, false), environment, Clock.systemUTC(), () -> false),
                Stream.of(args).map(Object::toString).toArray(String[]::new));
        return new BenchJar.Outcome(exit, out.toString(), err.toString());
    }
}
