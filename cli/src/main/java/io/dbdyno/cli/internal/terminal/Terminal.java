package io.dbdyno.cli.internal.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import io.dbdyno.report.internal.PlainText;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * Answers go to standard output, and all else to standard error. On a terminal, the last line of standard error is
 * redrawn in place, and messages appear above it.
 */
public final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";
    // A line that wraps in a narrow window could not be erased.
    private static final String WRAP_OFF = "\033[?7l";
    private static final String WRAP_ON = "\033[?7h";

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean live;
    private String status = "";

    public Terminal(Writer out, Writer err, boolean live) {
        this.out = new PrintWriter(out);
        this.err = new PrintWriter(err);
        this.live = live;
    }

    public static Terminal ofProcess() {
        return new Terminal(
                writer(FileDescriptor.out),
                writer(FileDescriptor.err),
                !"dumb".equals(System.getenv("TERM")) && Tty.attached(Tty.ERROR));
    }

    /** Whether a line can be redrawn. */
    public boolean live() {
        return live;
    }

    /** Prints on standard output, and fails if that cannot be written. */
    public synchronized void answer(String text) {
        status("");
        out.print(text);
        if (out.checkError()) {
            throw new DbdynoException(
                    "Standard output cannot be written.\nCheck the file or the pipe that it goes to.");
        }
    }

    /** Prints on standard error, adding no newline. */
    public synchronized void message(String text) {
        String shown = status;
        status("");
        err.print(text);
        err.flush();
        status(shown);
    }

    /** Replaces the live line; empty text removes it. Does nothing in a log. */
    public synchronized void status(String line) {
        if (live && !line.equals(status)) {
            status = line;
            err.print(line.isEmpty() ? ERASE_LINE : ERASE_LINE + WRAP_OFF + PlainText.oneLine(line) + WRAP_ON);
            err.flush();
        }
    }

    private static Writer writer(FileDescriptor stream) {
        return new OutputStreamWriter(new FileOutputStream(stream), UTF_8);
    }
}
