package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.engine.OptionFormat;
import io.dbdyno.internal.engine.OptionLines;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The syntax of {@code postgresql.conf}. */
final class PostgresConf implements OptionFormat {
    private static final Pattern SETTING = Pattern.compile(
            "(?U)\\s*+([A-Za-z_][\\w.]{0,127}+)\\s*+=?+\\s*+(?:'((?:[^'\\\\]++|\\\\.|'')*+)'|([^\\s#'\"=]++))\\s*+(?:#.*)?");
    private static final Pattern ESCAPE = Pattern.compile("''|\\\\([0-7]{1,3}|.)");

    /** Settings that MariaDB and MySQL lack. */
    private static final Pattern OWN =
            Pattern.compile("(?iU)\\s*+(shared_\\w+|\\w*work_mem|effective_\\w+|(max_|min_)?wal_\\w+"
                    + "|checkpoint_\\w+|autovacuum\\w*|(random|seq|cpu|parallel)_\\w+_cost|synchronous_\\w+|listen_addresses|fsync|full_page_writes"
                    + "|max_(parallel|worker)_\\w+|bgwriter_\\w+|jit|huge_pages|data_directory|default_statistics_target"
                    + "|commit_delay|temp_buffers|log_min_\\w+|include_(dir|if_exists))[\\s=].*");

    /** Whether every line is a setting, and the file's name or one of the settings is PostgreSQL's. */
    @Override
    public boolean recognises(Path file, String text) {
        List<String> lines = text.lines().filter(line -> !isComment(line)).toList();
        return lines.stream().allMatch(SETTING.asMatchPredicate())
                && (file.toString().endsWith(".conf") || mentioned(text));
    }

    @Override
    public boolean mentioned(String text) {
        return text.lines().anyMatch(OWN.asMatchPredicate());
    }

    @Override
    public String family() {
        return "PostgreSQL";
    }

    @Override
    public String adviceIfEmpty() {
        return "Remove the # before those that you want.";
    }

    @Override
    public void parse(Path file, String text, OptionLines lines) {
        List<String> all = text.lines().toList();
        for (int at = 0; at < all.size(); at++) {
            String origin = file + ":" + (at + 1);
            TextFile.requirePlainSpaces(origin, all.get(at));
            setting(all.get(at).strip(), origin).ifPresent(setting -> {
                String name = setting.getKey();
                String value = TextFile.intact(origin, setting.getValue());
                if (!name.matches("include(_dir|_if_exists)?")) {
                    lines.add("", name, value, origin);
                    return;
                }
                Path path = file.resolveSibling(TextFile.path(value));
                for (Path next : name.equals("include_dir")
                        ? OptionLines.filesIn(path, "[^.].*\\.conf", origin)
                        : List.of(path)) {
                    if (!name.equals("include_if_exists") || Files.exists(next)) {
                        lines.include(next, origin);
                    }
                }
            });
        }
    }

    /** A line's name, in lower case, and its value; or nothing for a comment. */
    private static Optional<Map.Entry<String, String>> setting(String line, String origin) {
        if (isComment(line)) {
            return Optional.empty();
        }
        Matcher setting = SETTING.matcher(line);
        if (!setting.matches()) {
            throw new BadInputException(origin + ": this is not a setting of PostgreSQL."
                    + "\nWrite it as name = value, with single quotes around a value that has spaces.");
        }
        return Optional.of(Map.entry(
                setting.group(1).toLowerCase(Locale.ROOT),
                setting.group(2) == null
                        ? setting.group(3)
                        : ESCAPE.matcher(setting.group(2))
                                .replaceAll(escape -> Matcher.quoteReplacement(
                                        escape.group(1) == null ? "'" : unescaped(escape.group(1))))));
    }

    private static String unescaped(String code) {
        if (code.matches("[0-7]+")) {
            return Character.toString(Integer.parseInt(code, 8));
        }
        int control = "bfnrt".indexOf(code);
        return control < 0 ? code : "\b\f\n\r\t".substring(control, control + 1);
    }

    private static boolean isComment(String line) {
        return line.isBlank() || line.stripLeading().startsWith("#");
    }
}
