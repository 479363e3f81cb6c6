package io.dbdyno.internal.engine;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An option's name as the MySQL family reads it.
 *
 * @param bare in lower case with underscores, and without prefixes
 * @param prefixes such as {@code loose_skip_}; may be empty
 */
public record OptionName(String prefixes, String bare) {
    private static final Pattern PREFIXES = Pattern.compile("(?:(?:loose|skip|disable|enable|maximum|autoset)_)*+");

    public static OptionName of(String spelled) {
        String name = spelled.toLowerCase(Locale.ROOT).replace('-', '_');
        Matcher prefixes = PREFIXES.matcher(name);
        int end = prefixes.lookingAt() ? prefixes.end() : 0;
        return new OptionName(name.substring(0, end), name.substring(end));
    }

    public String full() {
        return prefixes + bare;
    }

    public boolean negated() {
        return prefixes.contains("skip_") || prefixes.contains("disable_");
    }

    /** Whether it sets a session's upper limit, and not the value. */
    public boolean cap() {
        return prefixes.contains("maximum_");
    }

    /** The same for all spellings that override one another. */
    public String identity() {
        return cap() ? "maximum_" + bare : bare;
    }
}
