package io.dbdyno.internal.trial;

import io.dbdyno.internal.trial.shape.Arrivals;
import io.dbdyno.internal.workload.WorkloadDriver;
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
        for (long free = state.startedAt(); user.draw() != WorkloadDriver.DONE; free = ticker.now()) {
            long due = state.startedAt() + arrivals.claim();
            Phase phase = await(due);
            if (phase == Phase.OVER) {
                if (state.overAt() - due <= 0) {
                    return;
                }
                tally.unserved(user.type(), state.overAt() - due);
                continue;
            }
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
        }
        state.userDone();
    }

    private Phase await(long due) {
        while (state.phase() != Phase.OVER && ticker.now() - due < 0) {
            ticker.waitUntil(due);
        }
        return state.phase();
    }
}
