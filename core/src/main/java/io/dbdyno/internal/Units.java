package io.dbdyno.internal;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and sizes as people write and read them, the same in every locale. */
public final class Units {
    private static final Pattern DURATION_PART = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(us|ms|s|m|h|d) ?");
    private static final Map<String, Long> NANOS = Map.of(
            "us",
            1_000L,
            "ms",
            1_000_000L,
            "s",
            1_000_000_000L,
            "m",
            60_000_000_000L,
            "h",
            3_600_000_000_000L,
            "d",
            86_400_000_000_000L);
    private static final Duration LONGEST = Duration.ofDays(3650);

    private Units() {}

    /** Reads {@code 90s}, {@code 1h30m} or {@code 20ms}. A bare number is refused: tools differ on its unit. */
    public static Duration parseDuration(String text) {
        String rest = text.strip().toLowerCase(Locale.ROOT);
        if (rest.equals("0")) {
            return Duration.ZERO;
        }
        Matcher part = DURATION_PART.matcher(rest);
        BigDecimal nanos = BigDecimal.ZERO;
        int at = 0;
        while (rest.length() <= 100 && part.region(at, rest.length()).lookingAt()) {
            nanos = nanos.add(new BigDecimal(part.group(1))
                    .multiply(BigDecimal.valueOf(requireNonNull(NANOS.get(part.group(2))))));
            at = part.end();
        }
        if (at == 0 || at < rest.length() || nanos.doubleValue() > LONGEST.toNanos()) {
            throw new IllegalArgumentException("a time with its unit, such as 90s, 2m or 1h30m");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** The exact form, which {@link #parseDuration} reads back. */
    public static String format(Duration time) {
        StringBuilder text = new StringBuilder();
        long[] parts = {
            time.toHours(),
            time.toMinutesPart(),
            time.toSecondsPart(),
            time.toMillisPart(),
            time.toNanosPart() / 1000 % 1000
        };
        String[] units = {"h", "m", "s", "ms", "us"};
        for (int i = 0; i < parts.length; i++) {
            if (parts[i] != 0) {
                text.append(parts[i]).append(units[i]);
            }
        }
        return text.isEmpty() ? "0s" : text.toString();
    }

    /** An estimate, to the second or, from ten minutes up, to the minute. */
    public static String roughly(Duration time) {
        return format(
                time.toMinutes() >= 10
                        ? Duration.ofMinutes(time.plusSeconds(30).toMinutes())
                        : Duration.ofSeconds(time.plusMillis(500).toSeconds()));
    }

    /** Decimal units: {@code 2.1 GB}. */
    public static String bytes(long count) {
        String[] units = {"kB", "MB", "GB", "TB", "PB"};
        double value = count / 1000.0;
        int unit = 0;
        while (value >= 999.5 && unit < units.length - 1) {
            value /= 1000;
            unit++;
        }
        return String.format(Locale.ROOT, value < 100 ? "%.1f %s" : "%.0f %s", value, units[unit]);
    }

    /** {@code a, b, c and 4 more}. */
    public static String firstFew(List<String> items, int most) {
        return String.join(", ", items.subList(0, Math.min(most, items.size())))
                + (items.size() > most ? " and " + (items.size() - most) + " more" : "");
    }

    /** {@code 1 trial}, {@code 3,000 trials}. */
    public static String count(long value, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", value, noun, value == 1 ? "" : "s");
    }
}
