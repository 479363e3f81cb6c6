package io.dbdyno.internal.key;

import io.dbdyno.internal.Units;
import java.time.Duration;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * A keying or think time.
 *
 * @param length absent for the workload's own, which differs by transaction
 */
public record Pause(Optional<Duration> length) {
    public static final Pause NONE = new Pause(Optional.of(Duration.ZERO));
    public static final Pause STANDARD = new Pause(Optional.empty());

    private static final String WORD = "standard";

    static Key<Pause> key(String name, String help) {
        return Key.of(
                name,
                help,
                Pause::parse,
                pause -> pause.length.map(Units::format).orElse(WORD));
    }

    /** In nanoseconds, for each of so many transactions. */
    public long[] nanos(int types, IntFunction<Duration> standard) {
        return IntStream.range(0, types)
                .mapToLong(type -> length.orElseGet(() -> standard.apply(type)).toNanos())
                .toArray();
    }

    private static Pause parse(String text) {
        try {
            return text.equalsIgnoreCase(WORD) ? STANDARD : new Pause(Optional.of(Units.parseDuration(text)));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(e.getMessage() + "; or " + WORD, e);
        }
    }
}
