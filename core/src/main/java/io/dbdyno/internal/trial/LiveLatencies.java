package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.Histograms;
import java.util.concurrent.atomic.AtomicLong;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.SingleWriterRecorder;
import org.jspecify.annotations.Nullable;

/**
 * Carries one thread's latencies to the sampling thread, without a lock. They wait in a ring, and only what does not
 * fit goes into a histogram: adding one up visits some 20,000 slots, too many for each of 1,000 users every second.
 */
final class LiveLatencies {
    private final long[] ring;
    private final AtomicLong written = new AtomicLong();
    private final SingleWriterRecorder overflow;
    private volatile long read;
    private volatile boolean overflowed;
    private @Nullable Histogram spare;

    LiveLatencies(boolean small) {
        ring = new long[small ? 1 << 9 : 1 << 12];
        overflow = new SingleWriterRecorder(Histograms.DIGITS, small);
    }

    void record(long nanos) {
        long next = written.getPlain();
        if (next - read < ring.length) {
            ring[slot(next)] = nanos;
            written.setRelease(next + 1);
            return;
        }
        overflow.recordValue(nanos);
        if (!overflowed) {
            overflowed = true;
        }
    }

    /** Adds what was recorded since the last call. */
    void drain(Histogram into) {
        long end = written.getAcquire();
        for (long next = read; next < end; next++) {
            into.recordValue(ring[slot(next)]);
        }
        read = end;
        if (overflowed) {
            // Cleared first, so that a value which misses this interval raises it again.
            overflowed = false;
            spare = overflow.getIntervalHistogram(spare);
            into.add(spare);
        }
    }

    private int slot(long position) {
        return (int) position & (ring.length - 1);
    }
}
