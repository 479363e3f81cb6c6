package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Counters;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Reached;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.model.Trial;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Looks at every session before and after a trial, to learn which server it measured and whose work was counted. */
final class Observer {
    private static final String SILENT = "a connection no longer answered after the window";

    private final ControlConnection control;
    private final Engine engine;
    private final Users users;
    private final TrialState state;
    private final boolean severalServers;
    private final Destinations destinations;
    private final Attribution attribution;
    private volatile @Nullable String doubt;

    Observer(
            ControlConnection control,
            Engine engine,
            Counters counters,
            Users users,
            TrialState state,
            boolean severalServers) {
        this.control = control;
        this.engine = engine;
        this.users = users;
        this.state = state;
        this.severalServers = severalServers;
        this.destinations = new Destinations(engine);
        this.attribution = new Attribution(control, counters, users.sessions());
    }

    /** Just before the users start. */
    void open(Duration rampup, Duration window) throws SQLException, InterruptedException {
        control.ask(ControlConnection.PATIENCE, destinations::note);
        for (Session<?> session : users.sessions()) {
            control.visit(session, destinations::note);
        }
        requireOneServer();
        try {
            attribution.open(rampup, window);
        } catch (SQLException e) {
            if (engine.isOutage(e)) {
                throw e;
            }
            doubt = "a session's counters could not be read (" + e.getMessage() + ")";
        }
        control.atReopening(connection -> {
            destinations.note(connection);
            if (doubt == null) {
                attribution.observe(connection);
            }
            return true;
        });
    }

    /** On the control connection's thread, after it has read an edge of the window. */
    void edge() throws SQLException {
        attribution.noteObserver();
    }

    /** Waits for the users. With {@code application}, they also worked on connections that are not the trial's. */
    void close(Duration window, boolean application) {
        users.await();
        if (state.abortReason().isPresent()) {
            return;
        }
        try {
            if (users.sessions().stream().anyMatch(users::wasCancelled)) {
                doubt = "a transaction was cancelled";
            } else if (!severalServers && doubt == null) {
                attribute(window, application);
            }
            if (state.abortReason().isEmpty()) {
                revisit();
                requireOneServer();
            }
        } catch (InterruptedException e) {
            state.abort(Trial.INTERRUPTED);
            Thread.currentThread().interrupt();
        }
    }

    private void attribute(Duration window, boolean application) throws InterruptedException {
        try {
            if (application) {
                attribution.listen(window);
            } else {
                attribution.close();
            }
        } catch (SQLTimeoutException e) {
            state.abort(SILENT);
        } catch (SQLException e) {
            doubt = "a session's counters could not be read";
        }
    }

    private void revisit() throws InterruptedException {
        boolean same = true;
        for (Session<?> session : users.sessions()) {
            try {
                same &= users.wasCancelled(session) || control.visit(session, destinations::note);
            } catch (SQLTimeoutException e) {
                state.abort(SILENT);
                return;
            } catch (SQLException e) {
                // A connection that is gone has not moved.
            }
        }
        try {
            same &= control.ask(ControlConnection.PATIENCE, destinations::note);
        } catch (SQLException e) {
            state.abort("the server's counters could not be read (" + e.getMessage() + ")");
        }
        if (!same) {
            attribution.discard();
            doubt = "a connection was moved to another session";
        }
    }

    private void requireOneServer() {
        if (!severalServers) {
            destinations.mix().ifPresent(state::abort);
        }
    }

    List<Reached> servers() {
        return destinations.servers();
    }

    /** What a reader should know of the figures that are left out. */
    List<String> notices(Windows.Measured window) {
        if (severalServers) {
            return List.of("The load is spread over several servers, so figures from one server's counters,"
                    + " such as TPM and the work per transaction, are left out.");
        }
        if (window.figures().containsKey(Figures.SERVER_LAG)
                && !window.figures().containsKey(Figures.SERVER_TRANSACTIONS)
                && window.unread() == null) {
            return List.of(
                    "This server's counters lag too far for so short a window, so TPM, rows and page reads are left out. Lengthen --duration.");
        }
        return attribution.isKnown() || doubt == null || state.abortReason().isPresent()
                ? List.of()
                : List.of("A trial has no TPM or work per transaction, since " + doubt
                        + ". The users' work could then not be told from that of other clients.");
    }

    /** Without the columns of one server among several. */
    Series correct(Series series) {
        Map<String, List<@Nullable Double>> columns = new TreeMap<>(series.columns());
        columns.keySet().removeIf(name -> severalServers && Figures.isOfServer(name));
        return new Series(series.rampupSeconds(), series.seconds(), columns);
    }

    /** The window, with only those of the server's figures that hold for the users. */
    Windows.Measured correct(Windows.Measured window, List<Tally> tallies, int types) {
        Map<String, Double> figures = new TreeMap<>(window.figures());
        if (severalServers) {
            figures.keySet().removeIf(Figures::isOfServer);
            figures.put(Figures.SEVERAL_SERVERS, 1.0);
            return new Windows.Measured(
                    window.seconds(), figures, window.counters(), List.of(), List.of(), window.unread());
        }
        if (figures.containsKey(Figures.SERVER_CPU)) {
            figures.put(Figures.USERS_SERVER_CPU, figures.get(Figures.SERVER_CPU));
        }
        long completed = tallies.stream()
                .flatMapToLong(tally -> IntStream.range(0, types)
                        .mapToLong(type -> tally.stats(type).count()))
                .sum();
        return new Windows.Measured(
                window.seconds(),
                attribution.ofTheUsers(figures, window.seconds(), completed),
                window.counters(),
                window.topWaits(),
                window.topStatements(),
                window.unread());
    }
}
