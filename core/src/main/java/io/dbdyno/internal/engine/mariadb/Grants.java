package io.dbdyno.internal.engine.mariadb;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An account's privileges in one database, from {@code SHOW GRANTS}, which needs no privilege and includes the active
 * role. Where the server's rules are finer than these, this errs towards allowing, and the server has the last word.
 */
final class Grants {
    private static final String NAME = "\\*|`(?:[^`]|``)*+`|\"(?:[^\"]|\"\")*+\"|[^\\s.]+";
    private static final Pattern GRANT =
            Pattern.compile("GRANT (.+?) ON (PROCEDURE )?(" + NAME + ")\\.(" + NAME + ") TO .*", Pattern.DOTALL);
    private static final String EVERY_OBJECT = "*";

    private final Map<String, Set<String>> byObject = new HashMap<>();

    Grants(List<String> lines, String database) {
        for (String line : lines) {
            Matcher grant = GRANT.matcher(line);
            if (grant.matches() && covers(unquote(grant.group(3)), database)) {
                String object = unquote(grant.group(4)).toLowerCase(Locale.ROOT);
                byObject.computeIfAbsent(object, name -> new HashSet<>())
                        .addAll(List.of(
                                grant.group(1).replaceAll(" \\([^)]*\\)", "").split(", ", -1)));
            }
        }
    }

    /** Those of the privileges that are lacking on at least one of the objects. */
    List<String> missing(List<String> privileges, List<String> objects) {
        return privileges.stream()
                .filter(privilege -> !has(privilege, EVERY_OBJECT)
                        && !objects.stream().allMatch(object -> has(privilege, object.toLowerCase(Locale.ROOT))))
                .toList();
    }

    private boolean has(String privilege, String object) {
        Set<String> held = byObject.getOrDefault(object, Set.of());
        return held.contains(privilege) || held.contains("ALL PRIVILEGES");
    }

    private static boolean covers(String pattern, String database) {
        StringBuilder regex = new StringBuilder();
        boolean escaped = false;
        for (int c : pattern.codePoints().toArray()) {
            if (!escaped && (c == '%' || c == '_')) {
                regex.append(c == '%' ? ".*" : ".");
            } else if (escaped || c != '\\') {
                regex.append(Pattern.quote(Character.toString(c)));
            }
            escaped = !escaped && c == '\\';
        }
        return pattern.equals("*") || pattern.equals(database) || database.matches("(?isu)" + regex);
    }

    private static String unquote(String name) {
        String quote = name.substring(0, 1);
        return quote.equals("`") || quote.equals("\"")
                ? name.substring(1, name.length() - 1).replace(quote + quote, quote)
                : name;
    }
}
