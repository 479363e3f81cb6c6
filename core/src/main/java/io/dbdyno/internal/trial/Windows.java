package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.model.TimeShare;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.trial.Watch.Edge;
import io.dbdyno.internal.trial.probe.Sample;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Times a trial's ramp-up and measurement, and reads the counters at the measurement's two edges. */
final class Windows {
    private static final long SECOND = 1_000_000_000L;
    /** The share of a window by which a counter may trail the work, and still be reported for it. */
    private static final double MOST_LAG = 0.05;

    /** HikariCP sleeps for up to five seconds between attempts to connect. */
    private static final Duration RECOVERY = Duration.ofSeconds(10);

    /**
     * What the measurement window gave, apart from the users' tallies.
     *
     * @param figures the probes' and the server's rates and mean gauges
     * @param counters rates of the workload's own counters
     * @param unread why the counters are missing, if they are
     */
    record Measured(
            double seconds,
            Map<String, Double> figures,
            Map<String, Double> counters,
            List<TimeShare> topWaits,
            List<TimeShare> topStatements,
            @Nullable String unread) {}

    private final Watch watch;
    private final WorkloadDriver<?, ?> driver;
    private final Sampler sampler;

    private final TrialState state;
    private @Nullable String unread;
    private boolean running;

    Windows(Watch watch, WorkloadDriver<?, ?> driver, Sampler sampler, TrialState state) {
        this.watch = watch;
        this.driver = driver;
        this.sampler = sampler;
        this.state = state;
    }

    /** Runs the users, untimed, until the application has found its restarted server again. */
    void awaitApplication(Users users) {
        long deadline = System.nanoTime() + RECOVERY.toNanos();
        while (!driver.isAnswering() && System.nanoTime() - deadline < 0) {
            users.start();
            running = true;
            if (!state.runsUntil(System.nanoTime() + SECOND / 50)) {
                return;
            }
        }
    }

    /** Without {@code sampling}, only the windows' edges are read. */
    Measured run(Users users, Duration rampup, Duration duration, boolean sampling) {
        // The tops are read outside the edges, which would count their queries.
        watch.begin();
        // Without a ramp-up, this reading is the window's first. With one, it only warms the code that reads.
        Edge first = edge();
        sampler.start();
        if (!rampup.isZero()) {
            users.start();
            if (!pass(System.nanoTime(), rampup, false, sampling)) {
                return new Measured(0, Map.of(), Map.of(), List.of(), List.of(), null);
            }
            watch.begin();
            sampler.tick(false);
        }
        List<Sample> before = sampler.local();
        long start = System.nanoTime();
        state.enter(Phase.MEASURING);
        users.start();
        sampler.far().ifPresent(far -> far.windowOpened(start));
        first = rampup.isZero() && !running ? at(first, start) : edge();

        pass(start, duration, true, sampling);

        state.enter(Phase.OVER);
        long end = System.nanoTime();
        List<Sample> after = sampler.local();
        users.stop();
        Edge last = at(edge(), end);
        sampler.edge(true, after, last.server(), end);
        watch.end();
        Map<String, Double> figures = new TreeMap<>(Sampler.between(before, after));
        figures.putAll(last.server().since(first.server()));
        figures.putAll(sampler.meanGauges());
        if (figures.getOrDefault(Figures.SERVER_LAG, 0.0) > MOST_LAG * duration.toMillis() / 1000) {
            figures.keySet().removeAll(Figures.LAGGING);
        }
        sampler.far().ifPresent(far -> figures.putAll(windowOf(far)));
        return new Measured(
                (end - start) / 1e9,
                figures,
                last.workload().since(first.workload()),
                watch.topWaits(),
                watch.topStatements(),
                unread);
    }

    /** Lets a window pass, with a tick each second but the last. Returns false if the trial was aborted. */
    private boolean pass(long start, Duration length, boolean measuring, boolean sampling) {
        long end = start + length.toNanos();
        sampler.far().ifPresent(far -> far.expectEdge(end));
        for (long tick = start + SECOND; sampling && end - tick >= SECOND / 2; tick += SECOND) {
            if (!state.runsUntil(tick)) {
                return false;
            }
            if (System.nanoTime() - tick < SECOND / 2) {
                sampler.tick(measuring);
            }
        }
        return state.runsUntil(end);
    }

    private Map<String, Double> windowOf(FarSampler far) {
        try {
            return state.abortReason().isEmpty() ? far.window() : Map.of();
        } catch (ExecutionException | TimeoutException e) {
            state.abort("the server's machine could not be sampled");
        } catch (InterruptedException e) {
            state.abort(Trial.INTERRUPTED);
            Thread.currentThread().interrupt();
        }
        return Map.of();
    }

    private Edge edge() {
        try {
            if (state.abortReason().isEmpty() && unread == null) {
                return watch.edge();
            }
        } catch (SQLException e) {
            unread = e.getMessage();
        } catch (InterruptedException e) {
            state.abort(Trial.INTERRUPTED);
            Thread.currentThread().interrupt();
        }
        Sample none = new Sample(Reading.EMPTY, System.nanoTime());
        return new Edge(none, none);
    }

    /** An edge that was read while no user was starting work holds for the moment that the work began or ended. */
    private static Edge at(Edge edge, long nanos) {
        return new Edge(
                new Sample(edge.workload().reading(), nanos),
                new Sample(edge.server().reading(), nanos));
    }
}
