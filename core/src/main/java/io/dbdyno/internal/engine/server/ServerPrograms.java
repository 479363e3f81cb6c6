package io.dbdyno.internal.engine.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the engines share in finding their servers on this machine. */
public final class ServerPrograms {
    private ServerPrograms() {}

    public static void refuseWindows() {
        if (System.getProperty("os.name").startsWith("Windows")) {
            throw new DbdynoException(
                    "A managed server does not run on Windows.\nRun in WSL, or on your own server with --url.");
        }
    }

    /** The folders of the PATH that are absolute. */
    public static Stream<Path> onPath(Map<String, String> environment) {
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(environment.getOrDefault("PATH", ""))
                .flatMap(ServerPrograms::absolute);
    }

    public static boolean isProgram(Path file) {
        return Files.isRegularFile(file) && Files.isExecutable(file);
    }

    public static Path real(Path program) {
        try {
            return program.toRealPath();
        } catch (IOException e) {
            return program;
        }
    }

    /** The pattern's group in what the command prints. Refuses a program that does not run, or is another product. */
    public static String version(String product, Pattern pattern, String... command) throws InterruptedException {
        String answer = output(command);
        Matcher version = pattern.matcher(answer);
        if (!version.find()) {
            throw new DbdynoException(
                    command[0] + " is not a " + product + " server that runs here. Asked for its version, it said: "
                            + answer.lines().findFirst().orElse("nothing")
                            + "\nInstall what it lacks, or set target.server-home to another server.");
        }
        return version.group(1);
    }

    private static String output(String... command) throws InterruptedException {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try (InputStream out = process.getInputStream()) {
                return process.waitFor(30, TimeUnit.SECONDS) ? new String(out.readNBytes(out.available()), UTF_8) : "";
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static Stream<Path> absolute(String folder) {
        try {
            return Stream.of(Path.of(folder)).filter(Path::isAbsolute);
        } catch (InvalidPathException e) {
            return Stream.empty();
        }
    }
}
