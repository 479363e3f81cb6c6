package io.dbdyno.internal.model;

import io.dbdyno.internal.Units;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;

/**
 * The value of the {@code slice} key.
 *
 * @param length of a turn, if one was chosen
 */
public record SliceChoice(boolean automatic, Optional<Duration> length) {
    public static final SliceChoice AUTO = new SliceChoice(true, Optional.empty());
    public static final SliceChoice OFF = new SliceChoice(false, Optional.empty());

    private static final Duration SHORTEST = Duration.ofMillis(10);
    private static final String EXPECTED = "auto, off, or a time from 10ms up, such as 250ms";

    public static SliceChoice of(Duration length) {
        return new SliceChoice(false, Optional.of(length));
    }

    static SliceChoice parse(String text) {
        return switch (text.strip().toLowerCase(Locale.ROOT)) {
            case "auto" -> AUTO;
            // Tools that rewrite YAML turn a bare "off" into "false".
            case "off", "false" -> OFF;
            default -> of(length(text));
        };
    }

    private static Duration length(String text) {
        try {
            return Optional.of(Units.parseDuration(text))
                    .filter(time -> time.compareTo(SHORTEST) >= 0)
                    .orElseThrow(IllegalArgumentException::new);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(EXPECTED, e);
        }
    }

    String word() {
        return length.map(Units::format).orElse(automatic ? "auto" : "off");
    }
}
