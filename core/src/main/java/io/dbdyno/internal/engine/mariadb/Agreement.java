package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.engine.OptionValues;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Whether a variable's value is the one that was asked for, however each is written. */
final class Agreement {
    /** The server rounds sizes to its blocks, pages and chunks. */
    private static final Pattern ROUNDED = Pattern.compile("\\w+_(size|size_max|packet|length|stack|limit)");

    private static final double ROUNDING = 0.05;
    private static final Set<String> COMBINED_MODES =
            Set.of("ansi", "traditional", "oracle", "mssql", "db2", "maxdb", "postgresql", "mysql323", "mysql40");

    private Agreement() {}

    static boolean holds(String variable, String asked, String actual) {
        if (plain(asked).equals(plain(actual))) {
            return true;
        }
        Optional<BigDecimal> wanted = OptionValues.number(asked);
        Optional<BigDecimal> found = OptionValues.number(actual);
        if (wanted.isPresent() && found.isPresent()) {
            return near(variable, wanted.get().doubleValue(), found.get().doubleValue());
        }
        Optional<Boolean> state = actual.equals("DISABLED") ? Optional.of(false) : OptionValues.truth(actual);
        if (state.isPresent()) {
            // A bare flag is on, and so is a binary log that is given a name.
            boolean on = asked.isEmpty() || variable.equals("log_bin");
            return OptionValues.truth(asked)
                    .or(() -> on ? Optional.of(true) : Optional.empty())
                    .equals(state);
        }
        if (found.isPresent()) {
            return asked.isEmpty()
                    ? found.get().signum() != 0
                    : OptionValues.truth(asked).equals(Optional.of(found.get().signum() != 0));
        }
        // A choice given by its number cannot be told from its name.
        return wanted.isPresent() || sameWords(variable, items(asked), items(actual));
    }

    private static boolean near(String variable, double wanted, double found) {
        if (variable.equals("open_files_limit")) {
            return found >= wanted;
        }
        boolean rounded = wanted >= 1024 && ROUNDED.matcher(variable).matches();
        double slack = variable.equals("innodb_buffer_pool_size") ? Math.min(wanted / 4, 8 << 20) : 1023;
        return Math.abs(found - wanted) <= (rounded ? Math.max(slack, wanted * ROUNDING) : 1e-6);
    }

    private static boolean sameWords(String variable, List<String> asked, List<String> actual) {
        if (variable.matches("optimizer_(switch|trace)")) {
            Map<String, String> last = new HashMap<>();
            asked.forEach(item -> last.put(item.split("=", 2)[0], item));
            last.values().removeIf(item -> item.endsWith("default"));
            return actual.containsAll(last.values());
        }
        if (asked.equals(List.of("all"))) {
            return actual.size() > 1;
        }
        boolean expands = variable.equals("sql_mode") && asked.stream().anyMatch(COMBINED_MODES::contains);
        return actual.containsAll(asked) && (expands || asked.containsAll(actual));
    }

    private static List<String> items(String value) {
        return Stream.of(value.split(",", -1))
                .map(Agreement::plain)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    private static String plain(String value) {
        return value.strip()
                .toLowerCase(Locale.ROOT)
                .replaceAll("[ -]", "_")
                .replaceFirst("^utf8(?=_|$)", "utf8mb3")
                .replaceFirst("^\\+(?=\\d:)", "+0")
                .replaceFirst("^_(?=\\d:)", "_0")
                .replaceFirst("(?<=.)/$", "");
    }
}
