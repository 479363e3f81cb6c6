package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.engine.OptionFormat;
import io.dbdyno.internal.engine.OptionLines;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A {@code my.cnf}, as one server reads it. The clients' groups are not kept.
 *
 * @param groups matches those that every version reads
 * @param versioned matches those that may end in a version
 */
public record MyCnf(String groups, String versioned) implements OptionFormat {
    private static final Pattern INCLUDE = Pattern.compile("!\\s*(includedir|include)\\s+(.+)");
    private static final Pattern OPENING = Pattern.compile("\\[[\\w.-]+\\s*+]\\s*+([#;].*)?|!\\s*+include(dir)?\\s.*");

    private static final Pattern GROUP = Pattern.compile("(?i)\\[(mysqld|mariadbd?|server)(-[\\d.]+)?\\s*+].*");

    private static final Pattern ACCUMULATING =
            Pattern.compile("plugin_load_add|optimizer_(switch|trace)|performance_schema_instrument|ignore_db_dirs?"
                    + "|(replicate|binlog)_(wild_)?(do|ignore|rewrite)_(db|table)|innodb_monitor_(en|dis)able");

    @Override
    public String family() {
        return "MariaDB or MySQL";
    }

    /** Whether the first line that is no comment is a group or an include. */
    @Override
    public boolean recognises(Path file, String text) {
        return text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#") && !line.startsWith(";"))
                .findFirst()
                .filter(OPENING.asMatchPredicate())
                .isPresent();
    }

    @Override
    public boolean mentioned(String text) {
        return text.lines().map(String::strip).anyMatch(GROUP.asMatchPredicate());
    }

    @Override
    public boolean claims(Path file, String text) {
        return text.lines().anyMatch(line -> line.strip().matches("\\[[\\w.-]++.*|!include.*"));
    }

    @Override
    public String adviceIfEmpty() {
        return "Put them under [mysqld].";
    }

    @Override
    public Optional<String> versionOf(String group) {
        return group.matches("(" + versioned + ")-\\d+\\.\\d+")
                ? Optional.of(group.substring(group.lastIndexOf('-') + 1))
                : Optional.empty();
    }

    @Override
    public boolean accumulates(String option) {
        return ACCUMULATING.matcher(option).matches();
    }

    @Override
    public void parse(Path file, String text, OptionLines lines) {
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
                include(file, line, origin, lines);
            } else if (line.startsWith("[")) {
                if (!line.contains("]")) {
                    throw OptionLines.error(
                            origin, "a group's name has no closing bracket.", "Write it like [mysqld].");
                }
                group = TextFile.intact(origin, line.substring(1, line.indexOf(']')))
                        .stripTrailing()
                        .toLowerCase(Locale.ROOT);
            } else if (group == null) {
                TextFile.requireText(file, text);
                throw OptionLines.error(origin, "an option comes before any group.", "Put [mysqld] above it.");
            } else if (group.matches(groups) || versionOf(group).isPresent()) {
                option(group, line, origin, lines);
            }
        }
    }

    private static void option(String group, String line, String origin, OptionLines lines) {
        String[] parts = TextFile.intact(origin, withoutComment(line)).split("=", 2);
        String name = parts[0].strip();
        if (!name.matches("[A-Za-z][\\w.-]{0,127}")) {
            throw OptionLines.error(origin, "this is not an option.", "Write it as name or name = value.");
        }
        lines.add(group, name, parts.length == 1 ? null : unquote(parts[1].strip()), origin);
    }

    private static void include(Path from, String line, String origin, OptionLines lines) {
        Matcher include = INCLUDE.matcher(line);
        if (!include.matches() || line.contains("\0")) {
            throw OptionLines.error(origin, "this is not a directive.", "Write !include FILE or !includedir FOLDER.");
        }
        Path path = from.resolveSibling(TextFile.path(TextFile.intact(origin, include.group(2))));
        for (Path file :
                include.group(1).equals("include") ? List.of(path) : OptionLines.filesIn(path, ".*\\.cnf", origin)) {
            lines.include(file, origin);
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
}
