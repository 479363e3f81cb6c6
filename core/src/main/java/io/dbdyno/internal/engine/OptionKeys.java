package io.dbdyno.internal.engine;

import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Scaling;
import java.util.Locale;

/**
 * The options of an engine that mean something to dbdyno, found by {@code ServiceLoader}. They are the keys in the static
 * fields of the class. Any other option is passed to the server just the same.
 */
public interface OptionKeys {
    /** The option of this name, in lower case with underscores. */
    static Key<String> option(String name, Aspect... aspects) {
        return Key.text(Keys.SERVER.name() + "." + name, "").changes(aspects);
    }

    /** A size in proportion to the data, with the least that a server runs well on. A share of the data stays. */
    static Scaling size(long leastMegabytes) {
        return (text, factor) -> {
            boolean spelledOut = text.toUpperCase(Locale.ROOT).endsWith("B");
            double megabytes = OptionValues.number(spelledOut ? text.substring(0, text.length() - 1) : text)
                    .map(bytes -> bytes.doubleValue() / (1 << 20))
                    .orElse(0.0);
            return megabytes <= leastMegabytes
                    ? text
                    : Math.max(leastMegabytes, (long) (megabytes * factor)) + (spelledOut ? "MB" : "M");
        };
    }
}
