package io.dbdyno.internal.experiment;

import io.dbdyno.DbdynoException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The result folder of a run that names none: {@code results/} and the time in UTC. */
public record OutFolder(Path path, List<Path> created) implements AutoCloseable {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    public static OutFolder named(Path path) {
        return new OutFolder(path, List.of());
    }

    /** Creates the folder, so that two runs that start in the same second cannot both take it. */
    public static OutFolder under(Path parent, Instant now) {
        boolean hadParent = Files.exists(parent);
        try {
            Files.createDirectories(hadParent ? parent.toRealPath() : parent);
            for (int attempt = 1; ; attempt++) {
                Path path = parent.resolve(STAMP.format(now) + (attempt == 1 ? "" : "-" + attempt));
                if (claim(path)) {
                    return new OutFolder(path, hadParent ? List.of(path) : List.of(path, parent));
                }
            }
        } catch (IOException e) {
            throw new DbdynoException(
                    "A result folder cannot be created in " + parent.toAbsolutePath() + " ("
                            + e.getClass().getSimpleName() + ").\nName another place with --out, or Experiment.out.",
                    e);
        }
    }

    /** Removes the folders that were created for a run that then wrote nothing. */
    @Override
    public void close() {
        for (Path folder : created) {
            if (!folder.toFile().delete()) {
                return;
            }
        }
    }

    private static boolean claim(Path path) throws IOException {
        try {
            Files.createDirectory(path);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }

    /** Where a program's results go by default: in the build folder of the Maven or Gradle project that it runs in. */
    public static Path ofBuild() {
        if (Files.exists(Path.of("pom.xml"))) {
            return Path.of("target", "dbdyno");
        }
        return Stream.of("build.gradle", "build.gradle.kts").map(Path::of).anyMatch(Files::exists)
                ? Path.of("build", "dbdyno")
                : Path.of("results");
    }
}
