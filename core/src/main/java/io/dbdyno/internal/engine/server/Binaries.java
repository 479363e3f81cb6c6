package io.dbdyno.internal.engine.server;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One build of one engine's server: all that server control needs to know of the engine. */
public interface Binaries extends AutoCloseable {
    /** Such as {@code MariaDB 11.4.5}. */
    String description();

    Path executable();

    /** Of the executable, in hexadecimal. */
    String sha256();

    /** Writes the files for, and gives, a command that fills an empty data directory. It leaves no way to log in. */
    Command initialise(Placement placement, ServerConfig config) throws IOException;

    /** Writes the files for, and gives, the server's command. The password itself goes into neither. */
    Command start(Placement placement, ServerConfig config, String user, String password) throws IOException;

    /** Whether the server that was started takes this login yet. */
    boolean isReady(Placement placement, String user, String password);

    /** The JDBC URL, without the account. */
    String url(Placement placement, String database);

    /** Like {@link #url}, through the server's Unix socket. */
    default String socketUrl(Placement placement, String database) {
        throw new BadInputException(
                description() + " cannot be reached through a Unix socket.\nLeave target.transport out.");
    }

    /** The lines of a log that say why the server stopped. */
    List<String> causes(List<String> log);

    Schemas schemas();

    /** A user's options as this version takes them, without those that a managed server must not be given. */
    FittedOptions fit(ServerOptions options);

    /** The options that decide what loaded data looks like on disk. */
    ServerOptions shaping(ServerOptions options);

    /** The options for loading: those that shape the data, at the most speed. */
    ServerOptions forLoading(ServerOptions options);

    /** The options for a last start and stop, which leave the data directory small and with no work pending. */
    ServerOptions forStoring(ServerOptions options);

    /** The options of a server that waits between experiments. Its log is part of every copy, so it is kept small. */
    default ServerOptions forIdling(ServerOptions options) {
        return options.with("innodb_log_file_size", "64M");
    }

    /** Disk space that a running server takes beside its tables. */
    long overheadBytes(ServerOptions options);

    /** Lets binaries that are in the cache be cleared from it. */
    @Override
    void close();

    /**
     * A program to run. One of its arguments names a file in the server's folder, by which an orphan is known.
     *
     * @param input a file for its standard input
     * @param launcher words between the wrapper and the arguments, of a program that then becomes this one
     */
    record Command(List<String> arguments, @Nullable Path input, List<String> launcher, Signals signals) {
        public Command(List<String> arguments, @Nullable Path input) {
            this(arguments, input, List.of(), Signals.USUAL);
        }
    }

    /**
     * The signals that end a server, by the names that {@code kill} takes.
     *
     * @param stop shuts it down cleanly, whoever is connected
     * @param abort ends it at once, and leaves nothing outside its folder
     */
    record Signals(String stop, String abort) {
        public static final Signals USUAL = new Signals("TERM", "KILL");
    }
}
