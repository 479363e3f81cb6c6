package io.dbdyno.internal.trial.cpu;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pins processes with util-linux's {@code taskset}. */
public final class Taskset {
    private static final Pattern ALLOWED = Pattern.compile("Cpus_allowed_list:\\s*(\\S+)");
    private static final int ATTEMPTS = 20;
    private static volatile @Nullable CpuList usable;

    private Taskset() {}

    /** Ends a pin. */
    @FunctionalInterface
    public interface Pin extends AutoCloseable {
        @Override
        void close();
    }

    /** Refuses CPUs that no process here can have. Given some of those, taskset would use the rest in silence. */
    public static void require(String key, CpuList wanted) {
        if (!wanted.pins()) {
            return;
        }
        CpuList here = usable;
        if (here == null) {
            try {
                String online = Files.readString(Path.of("/sys/devices/system/cpu/online"))
                        .strip();
                here = allowed(run("taskset", "-c", online, "cat", "/proc/self/status"));
                usable = here;
            } catch (IOException e) {
                throw new BadInputException(
                        key + " needs Linux and taskset (" + e.getMessage()
                                + ").\nInstall util-linux, or remove the key.",
                        e);
            }
        }
        if (!wanted.sharedWith(here).equals(wanted)) {
            throw new BadInputException(key + " is " + wanted + ", but the CPUs that can be used here are " + here
                    + ".\nChoose among those.");
        }
    }

    /** The words that go before a command to run it on these CPUs. */
    public static List<String> prefix(CpuList cpus) {
        return cpus.pins() ? List.of("taskset", "-c", cpus.toString()) : List.of();
    }

    /** Pins every thread of this JVM. A process that is started meanwhile inherits the pin. */
    public static Pin pinThisProcess(CpuList cpus) {
        if (!cpus.pins()) {
            return () -> {};
        }
        CpuList before = allowed(Path.of("/proc/self")).orElseThrow();
        try {
            move(cpus);
        } catch (DbdynoException e) {
            move(before);
            throw e;
        }
        return () -> move(before);
    }

    /** The CPUs of a process or thread, by its folder under {@code /proc}; nothing if it has ended. */
    public static Optional<CpuList> allowed(Path folder) {
        try {
            return Optional.of(allowed(Files.readString(folder.resolve("status"), StandardCharsets.ISO_8859_1)));
        } catch (IOException ended) {
            return Optional.empty();
        }
    }

    /** A thread that ends makes taskset give up, and one that starts may escape it, so the outcome is checked. */
    private static void move(CpuList cpus) {
        String fix = ".\nRemove target.client-cpus, and start java under taskset instead.";
        try {
            for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
                run(
                        "taskset",
                        "-a",
                        "-p",
                        "-c",
                        cpus.toString(),
                        Long.toString(ProcessHandle.current().pid()));
                try (Stream<Path> threads = Files.list(Path.of("/proc/self/task"))) {
                    if (threads.flatMap(thread -> allowed(thread).stream()).allMatch(cpus::equals)) {
                        return;
                    }
                }
            }
        } catch (IOException e) {
            throw new DbdynoException("Cannot run taskset (" + e.getMessage() + ")" + fix, e);
        }
        throw new DbdynoException("taskset did not move this process to CPUs " + cpus + fix);
    }

    private static CpuList allowed(String status) throws IOException {
        Matcher list = ALLOWED.matcher(status);
        if (!list.find()) {
            throw new IOException("the system does not say which CPUs a process has");
        }
        return CpuList.parse(list.group(1));
    }

    /** Waits on an interrupted thread too. */
    private static String run(String... command) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        process.getOutputStream().close();
        try (InputStream output = process.getInputStream()) {
            return new String(output.readAllBytes(), StandardCharsets.ISO_8859_1);
        }
    }
}
