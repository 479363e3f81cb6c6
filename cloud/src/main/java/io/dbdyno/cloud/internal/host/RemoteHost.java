package io.dbdyno.cloud.internal.host;

import java.util.Optional;

/** A machine that runs our commands. */
public interface RemoteHost {
    /** For messages, such as {@code me@db1}. */
    String name();

    /**
     * Starts a POSIX shell's command line there. The process's streams are the command's. Ending the process, or losing
     * the connection, closes the command's standard input. The line shows in process lists, so it holds no secret.
     */
    Process start(String commandLine);

    /** The failure to throw if a process from {@link #start} ended like this because the host could not be reached. */
    Optional<HostLostException> lost(int status, String errors);
}
