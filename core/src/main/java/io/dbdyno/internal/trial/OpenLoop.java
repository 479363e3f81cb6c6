package io.dbdyno.internal.trial;

import io.dbdyno.internal.trial.shape.Arrivals;
import java.time.Duration;

/** Serves arrivals at a fixed rate. Latency runs from the intended start, so a stall shows in all that it held up. */
final class OpenLoop {
    private final Arrivals arrivals;
    private final long backlogNanos;
    private final TrialState state;
    private final Ticker ticker;

    OpenLoop(Arrivals arrivals, Duration backlog, TrialState state) {
        this.arrivals = arrivals;
        this.backlogNanos = backlog.toNanos();
        this.state = state;
        this.ticker = state.ticker();
    }

    /** One user's share, which is whatever arrives while it is free. */
    <U> void serve(Worker<U, ?> worker, User<U> user) {
        Tally tally = worker.tally();
        long due = claim(user);
        long free = state.startedAt();
        for (Phase phase = await(due); phase != Phase.OVER; phase = await(due)) {
            long waited = ticker.now() - due;
            if (phase == Phase.MEASURING) {
                tally.waits().started(waited);
                tally.waits().queued(Math.max(0, free - due));
            }
            if (waited <= backlogNanos) {
                worker.performLate(user, due);
            } else if (phase == Phase.MEASURING) {
                tally.dropped(user.type(), waited);
            }
            due = claim(user);
            free = ticker.now();
        }
        for (; state.overAt() - due > 0; due = claim(user)) {
            tally.unserved(user.type(), state.overAt() - due);
        }
    }

    private long claim(User<?> user) {
        user.draw();
        return state.startedAt() + arrivals.claim();
    }

    private Phase await(long due) {
        while (state.phase() != Phase.OVER && ticker.now() - due < 0) {
            ticker.waitUntil(due);
        }
        return state.phase();
    }
}
