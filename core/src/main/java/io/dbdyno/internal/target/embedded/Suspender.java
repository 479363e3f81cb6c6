package io.dbdyno.internal.target.embedded;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;

/**
 * Stops and continues a server's processes. Java cannot send those signals, so a shell does, and stays for the next. When
 * its input ends, as it does if this JVM is killed, it continues whatever it had stopped.
 */
final class Suspender implements AutoCloseable {
    private static final String SCRIPT = """
            trap '' INT TERM HUP PIPE
            while read -r signal ids; do
              if [ "$signal" = STOP ]; then stopped="$stopped $ids"; kill -s STOP $ids; else kill -s CONT $stopped; stopped=; fi
              echo
            done
            kill -s CONT $stopped
            """;

    private final ProcessHandle server;
    private final Process shell;
    private boolean stopped;

    Suspender(ProcessHandle server) throws IOException {
        this.server = server;
        this.shell = new ProcessBuilder(ServerProcess.inOwnSession(List.of("/bin/sh", "-c", SCRIPT)))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
    }

    /** The server comes first, so that it starts no child that would be missed. */
    void stop() throws IOException {
        stopped = true;
        send("STOP " + server.pid());
        String children =
                server.descendants().map(child -> Long.toString(child.pid())).collect(joining(" "));
        if (!children.isEmpty()) {
            send("STOP " + children);
        }
    }

    void resume() throws IOException {
        if (stopped) {
            stopped = false;
            send("CONT");
        }
    }

    @Override
    public void close() throws IOException {
        shell.getOutputStream().close();
        shell.onExit().join();
    }

    private void send(String line) throws IOException {
        shell.getOutputStream().write((line + "\n").getBytes(US_ASCII));
        shell.getOutputStream().flush();
        if (shell.getInputStream().read() < 0) {
            throw new IOException("the shell that signals it has ended");
        }
    }
}
