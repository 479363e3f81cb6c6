package io.dbdyno.cli.internal.terminal;

import io.dbdyno.internal.Shell;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Under the C locale, Java loses every accent in its arguments, its folder and its environment before {@code main}
 * starts, and cannot be told otherwise. A command that has one is therefore started again under {@code C.UTF-8}.
 */
public final class Utf8Restart {
    private static final String LOCALE = "C.UTF-8";
    private static final String PARENT = "dbdyno.restartedBy";
    private static final Path COMMAND = Path.of("/proc/self/cmdline");

    private Utf8Restart() {}

    /** The exit status of the command, if it had to be started again. The worker is the thread that signals interrupt. */
    public static OptionalInt ifNeeded(String[] args, Thread worker) {
        if (System.getProperty(PARENT) != null) {
            stopWith(System.getProperty(PARENT), worker);
            return OptionalInt.empty();
        }
        boolean lost = Stream.of(
                        Stream.of(args),
                        Stream.of(System.getProperty("user.dir"), System.getProperty("user.home")),
                        System.getenv().entrySet().stream()
                                .filter(variable -> variable.getKey().startsWith("BENCH_"))
                                .map(Map.Entry::getValue))
                .flatMap(texts -> texts)
                .anyMatch(text -> text.indexOf(0xfffd) >= 0);
        if (!lost || !"ANSI_X3.4-1968".equals(System.getProperty("sun.jnu.encoding")) || !Files.isReadable(COMMAND)) {
            return OptionalInt.empty();
        }
        try {
            ProcessBuilder builder = new ProcessBuilder(
                            "/bin/sh", "-c", script(Files.readString(COMMAND, StandardCharsets.ISO_8859_1)))
                    .inheritIO();
            builder.environment().put("LC_ALL", LOCALE);

            Process child = builder.start();
            Signals.forward(() -> child.toHandle().destroy());
            return OptionalInt.of(child.onExit().join().exitValue());
        } catch (IOException e) {
            return OptionalInt.empty();
        }
    }

    /** Java could not pass the bytes on either, so the shell makes them. */
    private static String script(String command) {
        Pattern high = Pattern.compile("[^\\x00-\\x7f]");
        return Stream.of(command.substring(0, command.length() - 1).split("\0", -1))
                .skip(1)
                .map(word -> high.matcher(Shell.word(word))
                        .replaceAll(one -> Matcher.quoteReplacement("'\"$(printf '\\"
                                + Integer.toOctalString(one.group().charAt(0)) + "')\"'")))
                .collect(Collectors.joining(
                        " ",
                        "exec " + Shell.word(System.getProperty("java.home") + "/bin/java") + " -D" + PARENT + "="
                                + ProcessHandle.current().pid() + " ",
                        ""));
    }

    /** A parent that is killed outright passes no signal on, and counts as alive until it is reaped. */
    private static void stopWith(String parent, Thread worker) {
        Thread watch = new Thread(
                () -> {
                    while (ProcessHandle.current()
                            .parent()
                            .filter(now -> Long.toString(now.pid()).equals(parent))
                            .isPresent()) {
                        LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
                    }
                    worker.interrupt();
                },
                "parent-watch");
        watch.setDaemon(true);
        watch.start();
    }
}
