package io.dbdyno.internal.trial;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How a measured stretch ends. Any stretch ends early when every user is done.
 *
 * @param nanos its length, if it ends by time
 */
public record Until(@Nullable Long nanos) {
    /** When every user is done, however long that takes. No transaction is cut off. */
    public static final Until COMPLETED = new Until(null);

    /** After this time, or sooner if the trial's duration is used up. */
    public static Until elapsed(Duration time) {
        return new Until(time.toNanos());
    }
}
