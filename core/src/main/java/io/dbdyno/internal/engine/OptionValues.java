package io.dbdyno.internal.engine;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes and switches as the MySQL family writes them. */
public final class OptionValues {
    private static final String SUFFIXES = "KMGTPE";
    private static final Pattern NUMBER = Pattern.compile("(-?\\d{1,30}(?:\\.\\d{1,30})?)([KMGTPE]?)");

    private OptionValues() {}

    /** Suffixes are powers of 1024. */
    public static Optional<BigDecimal> number(String text) {
        Matcher number = NUMBER.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!number.matches()) {
            return Optional.empty();
        }
        int power = number.group(2).isEmpty() ? 0 : SUFFIXES.indexOf(number.group(2)) + 1;
        return Optional.of(new BigDecimal(number.group(1))
                .multiply(BigDecimal.valueOf(1024).pow(power)));
    }

    /** With the largest suffix that is exact, such as {@code 8G}. */
    public static String size(BigInteger bytes) {
        int power = Math.min(SUFFIXES.length(), Math.max(0, bytes.getLowestSetBit()) / 10);
        return bytes.shiftRight(10 * power) + (power == 0 ? "" : SUFFIXES.substring(power - 1, power));
    }

    public static Optional<Boolean> truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "1", "on", "true", "yes" -> Optional.of(true);
            case "0", "off", "false", "no" -> Optional.of(false);
            default -> Optional.empty();
        };
    }
}
