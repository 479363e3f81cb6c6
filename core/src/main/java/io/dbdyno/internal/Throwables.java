package io.dbdyno.internal;

import java.util.Iterator;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads failures, and keeps one from hiding another. */
public final class Throwables {
    private static final int MOST_CAUSES = 20;

    private Throwables() {}

    /** Of our own messages, this is the cause without the fix. */
    public static String firstLine(Throwable failure) {
        return String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    /** The failure, then its cause, and so on. */
    public static Stream<Throwable> chain(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(MOST_CAUSES);
    }

    /** Runs every step, even if one fails. The first failure is thrown, with the later ones suppressed. */
    public static void runAll(Iterator<Runnable> steps) {
        try {
            while (steps.hasNext()) {
                steps.next().run();
            }
        } catch (RuntimeException | Error first) {
            try {
                runAll(steps);
            } catch (RuntimeException later) {
                first.addSuppressed(later);
            }
            throw first;
        }
    }
}
