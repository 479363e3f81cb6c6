package io.dbdyno.internal.trial;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Counters;
import io.dbdyno.internal.model.TimeShare;
import io.dbdyno.internal.model.TimeSpent;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Finds where the server's time went, from its totals just before and just after the measurement window. */
final class TimeShares {
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private final ControlConnection control;
    private final Counters counters;
    private final Context context;
    private final TrialState state;

    /** In slices, a wait of one of the server's own threads would take in the pauses. */
    private final boolean withBackground;

    private Optional<TimeSpent> first = Optional.empty();
    private List<TimeShare> waits = List.of();
    private List<TimeShare> statements = List.of();

    TimeShares(ControlConnection control, Counters counters, Context context, TrialState state, boolean sliced) {
        this.withBackground = !sliced;
        this.control = control;
        this.counters = counters;
        this.context = context;
        this.state = state;
    }

    void begin() {
        first = read();
    }

    void end() {
        first.ifPresent(before -> read().ifPresent(after -> {
            after.missing().forEach(context::notice);
            // What was hidden at first would count from the server's start.
            if (after.missing().containsAll(before.missing())) {
                waits = after.topWaitsSince(before);
                statements = after.topStatementsSince(before);
            }
        }));
    }

    List<TimeShare> waits() {
        return waits;
    }

    List<TimeShare> statements() {
        return statements;
    }

    private Optional<TimeSpent> read() {
        try {
            if (state.abortReason().isEmpty() && !control.busy()) {
                return Optional.of(control.ask(PATIENCE, connection -> counters.timeSpent(connection, withBackground)));
            }
        } catch (SQLException e) {
            context.notice("A trial has no top waits and statements: " + e.getMessage());
        } catch (InterruptedException e) {
            state.interrupt();
        }
        return Optional.empty();
    }
}
