package io.dbdyno.internal.target.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.cache.Lease;
import io.dbdyno.internal.target.managed.ManagedServer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A server's private folder. Its owner holds a lock beside it, so a folder whose lock is free was left by a run that
 * was killed, and any run may clear it away.
 */
record ServerFolder(Path path, Lease lease) {
    private static final Pattern NAME = Pattern.compile("server-[0-9a-f]{12}");
    /** A socket's path has room for 103 bytes on macOS and 107 on Linux, and goes into URLs. */
    private static final Pattern FIT_FOR_A_SOCKET = Pattern.compile("[\\w./-]{1,100}");

    static ServerFolder create(Path parent) throws IOException {
        Files.createDirectories(parent);

        Path path = parent.toRealPath().resolve("server-" + ManagedServer.randomHex(6));
        ServerFolder folder =
                new ServerFolder(path, Lease.attempt(lockOf(path), false).orElseThrow());
        try {
            Folders.createPrivate(path);
            if (!folder.socket().startsWith(path)) {
                Folders.createPrivate(folder.spareFolder());
            }
        } catch (IOException e) {
            folder.remove();
            throw e;
        }
        return folder;
    }

    /** The servers' folders in this one, whether their runs are alive or not. */
    static List<Path> in(Path parent) throws IOException {
        return Folders.children(parent).stream()
                .filter(path -> NAME.matcher(path.getFileName().toString()).matches() && Files.exists(lockOf(path)))
                .toList();
    }

    static boolean inUse(Path folder) throws IOException {
        return Lease.isHeld(lockOf(folder));
    }

    /** Ends the server that a killed run left in this folder, and removes it. False if the run is alive. */
    static boolean removeIfAbandoned(Path folder) throws IOException {
        Optional<Lease> lease = Lease.attempt(lockOf(folder), false);
        if (lease.isEmpty()) {
            return false;
        }
        boolean present = Files.exists(folder);
        ServerFolder abandoned = new ServerFolder(present ? folder.toRealPath() : folder, lease.get());
        try {
            Optional<ProcessHandle> orphan = abandoned.orphan();
            if (orphan.isPresent()) {
                abandoned.end(orphan.get());
            }
        } finally {
            abandoned.remove();
        }
        return present;
    }

    Path socket() {
        Path own = path.resolve("socket");
        return FIT_FOR_A_SOCKET.matcher(own.toString()).matches() || File.separatorChar != '/'
                ? own
                : spareFolder().resolve("socket");
    }

    void record(ProcessHandle process, Path executable, String abortSignal) throws IOException {
        Files.writeString(path.resolve("abort"), abortSignal + " " + executable);
        Files.writeString(path.resolve("process"), process.pid() + " " + started(process));
    }

    void remove() throws IOException {
        try (lease) {
            if (!socket().startsWith(path)) {
                Folders.delete(spareFolder());
            }
            Folders.delete(path);
            Files.deleteIfExists(lockOf(path));
        }
    }

    /** Process ids are reused, so the command line must name this folder; where it is hidden, the start time must agree. */
    private Optional<ProcessHandle> orphan() throws IOException {
        Path file = path.resolve("process");
        Matcher recorded = Pattern.compile("(\\d{1,18}) (\\S+)")
                .matcher(Files.exists(file) ? Files.readString(file, ISO_8859_1) : "");
        if (!recorded.matches()) {
            return Optional.empty();
        }
        return ProcessHandle.of(Long.parseLong(recorded.group(1)))
                .filter(process -> process.info()
                        .commandLine()
                        .map(line -> line.contains(path.getFileName() + File.separator))
                        .orElseGet(() -> process.info().startInstant().isPresent()
                                && started(process).equals(recorded.group(2))));
    }

    private void end(ProcessHandle orphan) throws IOException {
        Path file = path.resolve("abort");
        String[] abort = (Files.exists(file) ? Files.readString(file) : "").split(" ", 2);
        // The run may have been killed between two of the server's slices.
        Stream.concat(Stream.of(orphan), orphan.descendants())
                .forEach(process -> ServerProcess.signal(process, "CONT"));
        if (abort.length == 2) {
            ServerProcess.abort(orphan, abort[1], abort[0]);
        }
        ServerProcess.killTree(orphan);
    }

    private static String started(ProcessHandle process) {
        return process.info().startInstant().map(Instant::toString).orElse("unknown");
    }

    /** Not {@code java.io.tmpdir}, which can be too long itself. */
    private Path spareFolder() {
        return Path.of("/tmp", "dbdyno-" + path.getFileName());
    }

    private static Path lockOf(Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".lock");
    }
}
