package io.dbdyno.internal.target.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.Placement;
import io.dbdyno.internal.target.managed.ManagedServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** Starts and ends a server's process, with any wrapper around it. */
final class ServerProcess {
    private static final Duration DYING = Duration.ofSeconds(60);

    /** A server may wait five seconds for its children before it kills them. */
    private static final Duration ABORTING = Duration.ofSeconds(10);

    private ServerProcess() {}

    /** In a session of its own where that is possible, so that a terminal's Ctrl-C reaches us and not the command. */
    static List<String> inOwnSession(List<String> command) {
        return Stream.concat(
                        Stream.of("/usr/bin/setsid", "/bin/setsid")
                                .filter(path -> Files.isExecutable(Path.of(path)))
                                .limit(1),
                        command.stream())
                .toList();
    }

    static Process launch(
            Binaries.Command command, List<String> wrapper, Map<String, String> environment, Placement placement)
            throws IOException {
        List<String> line = new ArrayList<>(inOwnSession(wrapper));
        line.addAll(command.launcher());
        line.addAll(command.arguments());
        ProcessBuilder builder = new ProcessBuilder(line)
                // A wrapper's relative paths are the user's, and its output must outlast the server's folder.
                .directory(wrapper.isEmpty() ? placement.folder().toFile() : null)
                .redirectErrorStream(true)
                .redirectOutput(placement.log().toFile());
        // Under systemd the server would report its own state as ours.
        builder.environment().remove("NOTIFY_SOCKET");
        builder.environment().keySet().removeIf(name -> name.startsWith("BENCH_") || name.startsWith("AWS_"));
        builder.environment().putAll(environment);
        Path input = command.input();
        if (input != null) {
            builder.redirectInput(input.toFile());
        }
        Process process = builder.start();
        process.getOutputStream().close();
        return process;
    }

    /** The server itself: the process, or its descendant where a wrapper stays around it. */
    static ProcessHandle server(Process process, Path executable, List<String> command) {
        List<ProcessHandle> family = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        return family.stream()
                .filter(candidate -> candidate.info().command().equals(Optional.of(executable.toString())))
                .findFirst()
                // Under an emulator such as Valgrind the program has another name: take the innermost with its
                // arguments.
                .or(() -> family.stream()
                        .filter(candidate -> runs(candidate, command))
                        .reduce((outer, inner) -> inner))
                .orElse(process.toHandle());
    }

    /** Servers that a wrapper started in the background. One argument names our private folder, so they are ours. */
    static List<ProcessHandle> strays(List<String> command) {
        return ProcessHandle.allProcesses()
                .filter(candidate -> runs(candidate, command))
                .toList();
    }

    private static boolean runs(ProcessHandle process, List<String> command) {
        return process.info()
                .arguments()
                .filter(arguments ->
                        command.size() > 1 && Arrays.asList(arguments).containsAll(command.subList(1, command.size())))
                .isPresent();
    }

    /** Java itself sends only TERM and KILL. */
    static void signal(ProcessHandle process, String signal) {
        if (signal.equals("TERM")) {
            process.destroy();
        } else if (signal.equals("KILL")) {
            process.destroyForcibly();
        } else if (process.isAlive()) {
            try {
                new ProcessBuilder("/bin/sh", "-c", "kill -s \"$0\" \"$1\"", signal, Long.toString(process.pid()))
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join();
            } catch (IOException noShell) {
                process.destroy();
            }
        }
    }

    /** Gives the server in this process or below it a moment to end on the signal. */
    static void abort(ProcessHandle root, String executable, String signal) {
        if (!signal.equals("KILL")) {
            Stream.concat(Stream.of(root), root.descendants())
                    .filter(process -> process.info().command().equals(Optional.of(executable)))
                    .findFirst()
                    .ifPresent(server -> {
                        signal(server, signal);
                        await(List.of(server), ABORTING);
                    });
        }
    }

    /** Ends a process and its descendants at once, and waits for that, on an interrupted thread too. */
    static void killTree(ProcessHandle root) {
        List<ProcessHandle> all =
                Stream.concat(root.descendants(), Stream.of(root)).toList();
        all.forEach(ProcessHandle::destroyForcibly);
        await(all, DYING);
    }

    private static void await(List<ProcessHandle> all, Duration patience) {
        boolean interrupted = Thread.interrupted();
        long begin = System.nanoTime();
        while (all.stream().anyMatch(ServerProcess::isRunning) && System.nanoTime() - begin < patience.toNanos()) {
            LockSupport.parkNanos(5_000_000);
            interrupted |= Thread.interrupted();
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** In a container nothing may ever collect a dead orphan, which then counts as alive with one thread. */
    private static boolean isRunning(ProcessHandle process) {
        if (!process.isAlive()) {
            return false;
        }
        try {
            String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"), ISO_8859_1);
            return !(status.contains("State:\tZ") && status.contains("Threads:\t1\n"));
        } catch (IOException noSuchFile) {
            return process.isAlive();
        }
    }

    static int freePort(String address) {
        IOException last = null;
        for (int attempt = 0; attempt < 100; attempt++) {
            try (ServerSocket socket =
                    new ServerSocket(ManagedServer.randomPort(), 1, InetAddress.getByName(address))) {
                return socket.getLocalPort();
            } catch (IOException taken) {
                last = taken;
            }
        }
        throw new DbdynoException(
                "No port can be opened on " + address + ".\nCheck that this machine has that address.", last);
    }
}
