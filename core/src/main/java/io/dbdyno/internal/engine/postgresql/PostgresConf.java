package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The syntax of {@code postgresql.conf}. */
public final class PostgresConf {
    private static final Pattern SETTING = Pattern.compile(
            "(?U)\\s*+([A-Za-z_][\\w.]{0,127}+)\\s*+=?+\\s*+(?:'((?:[^'\\\\]++|\\\\.|'')*+)'|([^\\s#'\"=]++))\\s*+(?:#.*)?");
    private static final Pattern ESCAPE = Pattern.compile("''|\\\\([0-7]{1,3}|.)");

    /** Settings that MariaDB and MySQL lack. */
    private static final Pattern OWN =
            Pattern.compile("(?iU)\\s*+(shared_\\w+|\\w*work_mem|effective_\\w+|(max_|min_)?wal_\\w+"
                    + "|checkpoint_\\w+|autovacuum\\w*|(random|seq|cpu|parallel)_\\w+_cost|synchronous_\\w+|listen_addresses|fsync|full_page_writes"
                    + "|max_(parallel|worker)_\\w+|bgwriter_\\w+|jit|huge_pages|data_directory|default_statistics_target"
                    + "|commit_delay|temp_buffers|log_min_\\w+|include_(dir|if_exists))[\\s=].*");

    private PostgresConf() {}

    /** Whether every line is a setting, and the file's name or one of the settings is PostgreSQL's. */
    public static boolean recognises(Path file, String text) {
        List<String> lines = text.lines().filter(line -> !isComment(line)).toList();
        return lines.stream().allMatch(SETTING.asMatchPredicate())
                && (file.toString().endsWith(".conf") || mentioned(text));
    }

    /** Whether a setting is PostgreSQL's, so that the text may be its file with a mistake. */
    public static boolean mentioned(String text) {
        return text.lines().anyMatch(OWN.asMatchPredicate());
    }

    /** A line's name, in lower case, and its value; or nothing for a comment. */
    public static Optional<Map.Entry<String, String>> setting(String line, String origin) {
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
