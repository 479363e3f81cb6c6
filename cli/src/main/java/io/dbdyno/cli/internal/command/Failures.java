package io.dbdyno.cli.internal.command;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.cli.internal.terminal.Terminal;
import io.dbdyno.internal.Throwables;
import io.dbdyno.report.internal.PlainText;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.regex.Pattern;

/** Tells the user why a command failed, with no secret, and no stack trace unless asked. */
final class Failures {
    // A URL typed in the wrong place is quoted back before anything has taken its password out.
    private static final Pattern PASSWORD_PARAMETER = Pattern.compile(
            "(?i)([?&;(,][\\w.%-]*(?:passw|passphrase|pwd|secret\\w*key|%\\p{XDigit}{2})[\\w.%-]*\\s*=).+?(?='?[.,]?(?m:$)|' )");
    private static final Pattern USER_INFO = Pattern.compile("(:/{1,2}[^\\s/:@]+:)(?:(?!\\d+[/,\\s]).+|\\S+)@");

    private Failures() {}

    /** Returns the exit status. */
    static int report(Throwable failure, Invocation invocation) {
        Terminal terminal = invocation.terminal();
        terminal.status("");
        // What goes wrong after an interrupt may be a server or a machine left behind, so it is still shown.
        if (invocation.interrupted() && causedByInterrupt(failure)) {
            terminal.message("Interrupted.\n");
        } else {
            terminal.message(PlainText.labelled("error", safe(describe(failure), invocation)));
        }
        for (Throwable also : failure.getSuppressed()) {
            if (also instanceof DbdynoException) {
                terminal.message(PlainText.labelled("error", safe(describe(also), invocation)));
            }
        }
        if (invocation.debug) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            terminal.message(safe(trace.toString(), invocation));
        }
        return failure instanceof BadInputException ? Exit.BAD_INPUT : Exit.COULD_NOT_RUN;
    }

    private static boolean causedByInterrupt(Throwable failure) {
        return Throwables.chain(failure)
                .anyMatch(cause -> cause instanceof InterruptedException
                        || cause instanceof InterruptedIOException
                        || cause instanceof ClosedByInterruptException);
    }

    private static String describe(Throwable failure) {
        if (failure instanceof DbdynoException) {
            return String.valueOf(failure.getMessage());
        }
        if (failure instanceof OutOfMemoryError) {
            return "Java ran out of memory (" + failure.getMessage()
                    + ").\nGive it more, as in java -Xmx2g -jar bench.jar, or use fewer users or loaders.";
        }
        if (failure instanceof UncheckedIOException || failure instanceof IOException) {
            return "A file cannot be read or written: "
                    + (failure instanceof IOException ? failure : failure.getCause())
                    + "\nCheck its permissions and the free disk space.";
        }
        return "Unexpected failure: " + failure + "\nRun again with --debug for the stack trace.";
    }

    private static String safe(String text, Invocation invocation) {
        String masked =
                PASSWORD_PARAMETER.matcher(invocation.passwords().redact(text)).replaceAll("$1***");
        return USER_INFO.matcher(masked).replaceAll("$1***@");
    }
}
