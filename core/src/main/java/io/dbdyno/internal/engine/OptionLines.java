package io.dbdyno.internal.engine;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Units;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the options that an {@link OptionFormat} finds, within bounds. Secrets are masked as they are added, and no
 * error quotes a line, since it may hold one.
 */
public final class OptionLines {
    private static final int MAX_DEPTH = 10;
    private static final int MAX_FILES = 500;
    private static final int MAX_LINES = 20_000;

    private final OptionFormat format;
    private final List<OptionFile.Line> lines = new ArrayList<>();
    private int depth;
    private int files;

    private OptionLines(OptionFormat format) {
        this.format = format;
    }

    static OptionFile read(OptionFormat format, Path file, String text) {
        if (text.length() > OptionFile.MAX_BYTES) {
            throw error(
                    file.toString(),
                    "an option file is at most " + Units.bytes(OptionFile.MAX_BYTES) + ".",
                    "Check that it is the file you meant.");
        }
        OptionLines found = new OptionLines(format);
        format.parse(file, text, found);
        return new OptionFile(List.copyOf(found.lines));
    }

    public void add(String group, String name, @Nullable String value, String origin) {
        if (lines.size() == MAX_LINES) {
            throw error(origin, "more than " + MAX_LINES + " options.", "Check that it is the file you meant.");
        }
        lines.add(new OptionFile.Line(group, name, value == null ? null : SecretOptions.mask(name, value), origin));
    }

    public void include(Path file, String origin) {
        if (depth == MAX_DEPTH || ++files > MAX_FILES) {
            throw error(
                    origin,
                    "includes go more than " + MAX_DEPTH + " deep, or to more than " + MAX_FILES + " files.",
                    "Look for a file that includes itself.");
        }
        if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
            throw error(origin, "cannot read " + file + ".", "Check its path and permissions, or remove the line.");
        }
        depth++;
        format.parse(file, OptionFile.text(file), this);
        depth--;
    }

    public static List<Path> filesIn(Path folder, String names, String origin) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(names) && !Files.isDirectory(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw error(origin, "cannot list " + folder + ".", "Check its path and permissions, or remove the line.");
        }
    }

    public static BadInputException error(String origin, String found, String fix) {
        return new BadInputException(origin + ": " + found + "\n" + fix);
    }
}
