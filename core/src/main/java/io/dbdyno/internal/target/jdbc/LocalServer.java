package io.dbdyno.internal.target.jdbc;

import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SessionControl;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/** A server that is proven to be a process of this machine. A loopback address is no proof: it may be a tunnel. */
record LocalServer(long pid, Path dataDirectory) {
    /** Between the start of a process and the moment from which the server counts its uptime. */
    private static final Duration START_TOLERANCE = Duration.ofSeconds(5);

    /** The one process that has the server's host name, program, start time and, if that can be read, pid file. */
    static Optional<LocalServer> find(ServerDatabase database) {
        // The machine's own clock, by which the kernel dates its processes.
        return process(database).flatMap(server -> find(server, Instant.now()));
    }

    /** What the server says of its process, if its engine can ask. */
    static Optional<SessionControl.ServerProcess> process(ServerDatabase database) {
        return database.engine().sessions().map(sessions -> database.ask(sessions::process));
    }

    static Optional<LocalServer> find(SessionControl.ServerProcess server, Instant now) {
        if (server.pid().isEmpty() && !firstLine("/proc/sys/kernel/hostname").equals(Optional.of(server.host()))) {
            return Optional.empty();
        }
        Instant started = now.minus(server.uptime());
        List<ProcessHandle> matches = server.pid().stream()
                .mapToObj(Long::toString)
                .findFirst()
                .or(() -> firstLine(server.pidFile()))
                .filter(pid -> pid.matches("\\d{1,10}"))
                .map(pid -> ProcessHandle.of(Long.parseLong(pid)).stream())
                .orElseGet(ProcessHandle::allProcesses)
                .filter(process -> runs(process, server.programs()) && startedAt(process, started))
                .toList();
        return matches.size() == 1
                ? Optional.of(new LocalServer(matches.get(0).pid(), Path.of(server.dataDirectory())))
                : Optional.empty();
    }

    OptionalLong freeBytes() {
        try {
            return OptionalLong.of(Files.getFileStore(dataDirectory).getUsableSpace());
        } catch (IOException e) {
            return OptionalLong.empty();
        }
    }

    private static boolean runs(ProcessHandle process, List<String> programs) {
        return firstLine("/proc/" + process.pid() + "/comm")
                .filter(programs::contains)
                .isPresent();
    }

    private static boolean startedAt(ProcessHandle process, Instant started) {
        return process.info()
                .startInstant()
                .filter(start -> Duration.between(start, started).abs().compareTo(START_TOLERANCE) <= 0)
                .isPresent();
    }

    private static Optional<String> firstLine(String file) {
        try {
            Path path = Path.of(file);
            if (!Files.isRegularFile(path)) {
                return Optional.empty();
            }
            try (InputStream in = Files.newInputStream(path)) {
                return new String(in.readNBytes(256), StandardCharsets.UTF_8)
                        .lines()
                        .findFirst();
            }
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }
}
