package io.dbdyno.internal.engine;

import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Scaling;
import java.util.Locale;

/** For declaring what an engine's options change, and how they scale. */
public final class OptionKeys {
    private OptionKeys() {}

    /** The option of this name, in lower case with underscores. */
    public static Key<String> option(String name, Aspect... aspects) {
        return Key.text(Keys.SERVER.name() + "." + name, "").changes(aspects);
    }

    /** A size in proportion to the data, with the least that a server runs well on. A share of the data stays. */
    public static Scaling size(long leastMegabytes) {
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
