package io.dbdyno.cloud.internal.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.Units;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A command that has run to its end on a host. */
public record Command(int status, String out, String errors) {
    private static final String THREAD = "dbdyno-command";

    public static Command run(RemoteHost host, String commandLine, Duration patience) throws InterruptedException {
        return run(host, commandLine, InputStream.nullInputStream(), patience);
    }

    /** Throws a {@link HostLostException} if the host cannot be reached, or the command outlasts the patience. */
    public static Command run(RemoteHost host, String commandLine, InputStream input, Duration patience)
            throws InterruptedException {
        Process process = host.start(commandLine);
        try {
            Future<String> out = Daemons.call(
                    THREAD, () -> new String(process.getInputStream().readAllBytes(), UTF_8));
            Future<String> errors = Daemons.call(
                    THREAD, () -> new String(process.getErrorStream().readAllBytes(), UTF_8));
            Future<Long> sent = Daemons.call(THREAD, () -> {
                try (OutputStream to = process.getOutputStream()) {
                    return input.transferTo(to);
                }
            });
            if (!process.waitFor(patience.toMillis(), TimeUnit.MILLISECONDS)) {
                throw new TimeoutException();
            }
            sent.cancel(true);
            Command ended =
                    new Command(process.exitValue(), out.get(1, TimeUnit.MINUTES), errors.get(1, TimeUnit.MINUTES));
            Optional<HostLostException> lost = host.lost(ended.status, ended.errors);
            if (lost.isPresent()) {
                throw lost.get();
            }
            return ended;
        } catch (TimeoutException | ExecutionException e) {
            throw new HostLostException(
                    host.name() + " did not finish a command within " + Units.format(patience)
                            + ".\nCheck the host and the network.",
                    false);
        } finally {
            process.destroyForcibly();
        }
    }

    /**
     * Its standard output, if it succeeded.
     *
     * @param failure such as "Cannot install MariaDB on db1"; the end of the command's errors follows it
     */
    public String orFail(String failure, String fix) {
        if (status != 0) {
            List<String> lines =
                    (errors.isBlank() ? out : errors).strip().lines().toList();
            throw new DbdynoException(failure + " (exit status " + status + "): "
                    + String.join(" | ", lines.subList(Math.max(0, lines.size() - 5), lines.size())) + "\n" + fix);
        }
        return out;
    }
}
