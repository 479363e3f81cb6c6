package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.OptionName;
import io.dbdyno.internal.engine.SecretOptions;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.postgresql.PostgresConf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of a {@code my.cnf} or a {@code postgresql.conf} and of the files that it includes, in the order in which a
 * server reads them. Secrets are masked as they are read, and no error quotes a line, since it may hold one.
 */
public record OptionFile(List<Line> lines) {
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_DEPTH = 10;
    private static final int MAX_FILES = 500;
    private static final int MAX_LINES = 20_000;
    private static final Pattern INCLUDE = Pattern.compile("!\\s*(includedir|include)\\s+(.+)");

    /**
     * One option.
     *
     * @param group in lower case
     * @param name as it was spelled
     * @param value absent for a bare flag
     * @param origin file and line, for errors
     */
    public record Line(String group, String name, @Nullable String value, String origin) {}

    /** The text of an option file. */
    public static String text(Path file) {
        return TextFile.readLeniently(file, MAX_BYTES);
    }

    /** Of a {@code my.cnf}, the groups that pass the test. A relative include is found from the file that names it. */
    static OptionFile myCnf(Path file, String text, Predicate<String> groups) {
        Reading reading = new Reading(groups);
        reading.file(file, checked(file, text), 0);
        return new OptionFile(List.copyOf(reading.lines));
    }

    /** Of a {@code postgresql.conf}, whose lines are given this group. */
    static OptionFile postgresqlConf(Path file, String text, String group) {
        Reading reading = new Reading(group::equals);
        reading.settings(file, checked(file, text), group, 0);
        return new OptionFile(List.copyOf(reading.lines));
    }

    private static String checked(Path file, String text) {
        if (text.length() > MAX_BYTES) {
            throw error(
                    file.toString(),
                    "an option file is at most " + Units.bytes(MAX_BYTES) + ".",
                    "Check that it is the file you meant.");
        }
        return text;
    }

    /** Each option of these groups once, as it was last spelled. A bare flag's value is empty. */
    public ServerOptions options(Predicate<String> groups, Predicate<String> accumulates) {
        Map<String, String> spellings = new HashMap<>();
        Map<String, List<String>> options = new LinkedHashMap<>();
        for (Line line : lines) {
            if (groups.test(line.group())) {
                OptionName name = OptionName.of(line.name());
                List<String> earlier = options.remove(spellings.put(name.identity(), name.full()));
                List<String> values = earlier != null && accumulates.test(name.bare()) ? earlier : new ArrayList<>();
                values.add(Objects.requireNonNullElse(line.value(), ""));
                options.put(name.full(), values);
            }
        }
        return new ServerOptions(options);
    }

    private static final class Reading {
        private final Predicate<String> groups;
        private final List<Line> lines = new ArrayList<>();
        private int files;

        Reading(Predicate<String> groups) {
            this.groups = groups;
        }

        void file(Path file, String text, int depth) {
            String group = null;
            int number = 0;
            for (String raw : text.split("\n", -1)) {
                number++;
                String line = raw.strip();
                String origin = file + ":" + number;
                if (line.isEmpty() || line.startsWith("#") || line.startsWith(";")) {
                    continue;
                }
                TextFile.requirePlainSpaces(origin, line);
                if (line.startsWith("!")) {
                    include(file, line, origin, depth);
                } else if (line.startsWith("[")) {
                    if (!line.contains("]")) {
                        throw error(origin, "a group's name has no closing bracket.", "Write it like [mysqld].");
                    }
                    group = TextFile.intact(origin, line.substring(1, line.indexOf(']')))
                            .stripTrailing()
                            .toLowerCase(Locale.ROOT);
                } else if (group == null) {
                    TextFile.requireText(file, text);
                    throw error(origin, "an option comes before any group.", "Put [mysqld] above it.");
                } else if (groups.test(group)) {
                    option(group, line, origin);
                }
            }
        }

        private void option(String group, String line, String origin) {
            String[] parts = TextFile.intact(origin, withoutComment(line)).split("=", 2);
            String name = parts[0].strip();
            if (!name.matches("[A-Za-z][\\w.-]{0,127}")) {
                throw error(origin, "this is not an option.", "Write it as name or name = value.");
            }
            add(group, name, parts.length == 1 ? null : unquote(parts[1].strip()), origin);
        }

        private void add(String group, String name, @Nullable String value, String origin) {
            if (lines.size() == MAX_LINES) {
                throw error(origin, "more than " + MAX_LINES + " options.", "Check that it is the file you meant.");
            }
            lines.add(new Line(group, name, value == null ? null : SecretOptions.mask(name, value), origin));
        }

        void settings(Path file, String text, String group, int depth) {
            List<String> all = text.lines().toList();
            for (int at = 0; at < all.size(); at++) {
                String origin = file + ":" + (at + 1);
                TextFile.requirePlainSpaces(origin, all.get(at));
                PostgresConf.setting(all.get(at).strip(), origin).ifPresent(setting -> {
                    String name = setting.getKey();
                    String value = TextFile.intact(origin, setting.getValue());
                    if (!name.matches("include(_dir|_if_exists)?")) {
                        add(group, name, value, origin);
                        return;
                    }
                    Path path = file.resolveSibling(TextFile.path(value));
                    for (Path next :
                            name.equals("include_dir") ? filesIn(path, "[^.].*\\.conf", origin) : List.of(path)) {
                        if (!name.equals("include_if_exists") || Files.exists(next)) {
                            settings(next, included(next, origin, depth), group, depth + 1);
                        }
                    }
                });
            }
        }

        private void include(Path from, String line, String origin, int depth) {
            Matcher include = INCLUDE.matcher(line);
            if (!include.matches() || line.contains("\0")) {
                throw error(origin, "this is not a directive.", "Write !include FILE or !includedir FOLDER.");
            }
            Path path = from.resolveSibling(TextFile.path(TextFile.intact(origin, include.group(2))));
            for (Path file : include.group(1).equals("include") ? List.of(path) : filesIn(path, ".*\\.cnf", origin)) {
                file(file, included(file, origin, depth), depth + 1);
            }
        }

        private String included(Path file, String origin, int depth) {
            if (depth == MAX_DEPTH || ++files > MAX_FILES) {
                throw error(
                        origin,
                        "includes go more than " + MAX_DEPTH + " deep, or to more than " + MAX_FILES + " files.",
                        "Look for a file that includes itself.");
            }
            if (!Files.isRegularFile(file) || !Files.isReadable(file)) {
                throw error(origin, "cannot read " + file + ".", "Check its path and permissions, or remove the line.");
            }
            return text(file);
        }
    }

    private static List<Path> filesIn(Path folder, String names, String origin) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> String.valueOf(file.getFileName()).matches(names) && !Files.isDirectory(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw error(origin, "cannot list " + folder + ".", "Check its path and permissions, or remove the line.");
        }
    }

    private static String withoutComment(String line) {
        char quote = 0;
        boolean escaped = false;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if ((c == '\'' || c == '"') && !escaped) {
                quote = quote == 0 ? c : quote == c ? '\0' : quote;
            } else if (c == '#' && quote == 0) {
                return line.substring(0, i);
            }
            escaped = quote != 0 && c == '\\' && !escaped;
        }
        return line;
    }

    private static String unquote(String value) {
        boolean quoted = value.length() > 1
                && (value.startsWith("\"") || value.startsWith("'"))
                && value.endsWith(value.substring(0, 1));
        return Pattern.compile("\\\\([nrtbs\\\\\"'])")
                .matcher(quoted ? value.substring(1, value.length() - 1) : value)
                .replaceAll(escape -> Matcher.quoteReplacement(
                        String.valueOf("\n\r\t\b \\\"'".charAt("nrtbs\\\"'".indexOf(escape.group(1))))));
    }

    private static BadInputException error(String origin, String found, String fix) {
        return new BadInputException(origin + ": " + found + "\n" + fix);
    }
}
