package io.dbdyno.workloads.internal.tprocc;

import java.time.Clock;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** The client's time as SQL text, formatted once a second. For one thread at a time. */
final class WallClock {
    private static final DateTimeFormatter FORMAT = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

    private final Clock clock;
    private long second = Long.MIN_VALUE;
    private String text = "";

    WallClock(Clock clock) {
        this.clock = clock;
    }

    String now() {
        long current = Math.floorDiv(clock.millis(), 1000);
        if (current != second) {
            second = current;
            text = FORMAT.format(Instant.ofEpochSecond(current).atZone(clock.getZone()));
        }
        return text;
    }
}
