package io.dbdyno.internal.target.embedded;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.dbdyno.internal.target.CannotPauseException;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stops and continues a server's processes. Java cannot send those signals, so a shell does, and stays for the next. When
 * its input ends, as it does if this JVM is killed, it continues whatever it had stopped.
 */
final class Suspender {
    private static final String SCRIPT = """
            trap '' INT TERM HUP PIPE
            while read -r signal ids; do
              if [ "$signal" = STOP ]; then stopped="$stopped $ids"; kill -s STOP $ids; else kill -s CONT $stopped; stopped=; fi
              echo
            done
            kill -s CONT $stopped
            """;

    private @Nullable Signaller shell;
    private boolean stopped;

    private record Signaller(Process process, ProcessHandle server) {}

    /** The server comes first, so that it starts no child that would be missed. It is looked for once. */
    void stop(Supplier<ProcessHandle> server) {
        try {
            if (shell == null) {
                shell = new Signaller(
                        new ProcessBuilder(ServerProcess.inOwnSession(List.of("/bin/sh", "-c", SCRIPT)))
                                .redirectError(ProcessBuilder.Redirect.DISCARD)
                                .start(),
                        server.get());
            }
        } catch (IOException e) {
            throw new CannotPauseException(e);
        }
        stopped = true;
        send("STOP " + shell.server().pid());
        String children = shell.server()
                .descendants()
                .map(child -> Long.toString(child.pid()))
                .collect(joining(" "));
        if (!children.isEmpty()) {
            send("STOP " + children);
        }
    }

    void resume() {
        if (stopped) {
            stopped = false;
            send("CONT");
        }
    }

    /** Continues the server and forgets it, on an interrupted thread too. */
    void release() {
        if (shell != null) {
            try {
                shell.process().getOutputStream().close();
            } catch (IOException e) {
                // The shell has ended already.
            }
            shell.process().onExit().join();
            shell = null;
            stopped = false;
        }
    }

    private void send(String line) {
        Process process = requireNonNull(shell).process();
        try {
            process.getOutputStream().write((line + "\n").getBytes(US_ASCII));
            process.getOutputStream().flush();
            if (process.getInputStream().read() < 0) {
                throw new IOException("the shell that signals it has ended");
            }
        } catch (IOException e) {
            throw new CannotPauseException(e);
        }
    }
}
