package io.dbdyno.importers.internal.log;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A time as a log's clock showed it.
 *
 * @param offset absent unless the log says UTC or gives a number: names such as CST and IST mean several things
 */
record Stamp(LocalDateTime time, @Nullable ZoneOffset offset) {
    private static final Pattern OF_DATE =
            Pattern.compile("\\w{3} (\\w{3}) (\\d\\d?) (\\d\\d:\\d\\d:\\d\\d)(?: (\\S{1,9}))? (\\d{4})$");
    private static final DateTimeFormatter DAY_AND_TIME = new DateTimeFormatterBuilder()
            .parseCaseInsensitive()
            .appendPattern("d-MMM-uuuu H:mm:ss")
            .toFormatter(Locale.ENGLISH)
            .withResolverStyle(ResolverStyle.STRICT);

    /** From {@code Wed Aug 14 23:57:40 UTC 2024}. */
    static @Nullable Stamp ofDate(String text) {
        Matcher date = OF_DATE.matcher(text);
        return date.matches()
                ? of(date.group(2) + "-" + date.group(1) + "-" + date.group(5), date.group(3), date.group(4))
                : null;
    }

    /** From {@code 14-AUG-2024} and {@code 23:57:40}. */
    static @Nullable Stamp of(String day, String time, @Nullable String zone) {
        try {
            return new Stamp(LocalDateTime.parse(day + " " + time, DAY_AND_TIME), offset(zone));
        } catch (DateTimeException e) {
            return null;
        }
    }

    static @Nullable Stamp ofIso(String time, @Nullable String zone) {
        try {
            return new Stamp(LocalDateTime.parse(time), offset(zone));
        } catch (DateTimeException e) {
            return null;
        }
    }

    private static @Nullable ZoneOffset offset(@Nullable String zone) {
        String name = zone == null ? "" : zone.strip();
        if (name.matches("z|utc|gmt")) {
            return ZoneOffset.UTC;
        }
        return name.matches("[+-]\\d\\d(:?\\d\\d)?") ? ZoneOffset.of(name) : null;
    }

    /** Of the clock's face, whatever its zone. */
    long seconds() {
        return time.toEpochSecond(ZoneOffset.UTC);
    }

    @Nullable
    String utc() {
        return offset == null ? null : time.toInstant(offset).toString();
    }

    static String show(long seconds) {
        return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
                .format(LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC));
    }
}
