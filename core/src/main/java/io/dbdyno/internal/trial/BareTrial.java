package io.dbdyno.internal.trial;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.model.Series;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.trial.probe.Sample;
import io.dbdyno.internal.workload.BareWork;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs one trial of a workload that needs no database, on this machine. */
public final class BareTrial {
    private BareTrial() {}

    /** An interrupt ends it as it does a trial of {@link TrialRunner}. */
    public static TrialRecord run(TrialSpec spec, BareWork work, Context context) throws InterruptedException {
        Settings settings = spec.variant().settings();
        Duration rampup = settings.get(Keys.RAMPUP);
        Duration duration = settings.get(Keys.DURATION);
        TrialState state = new TrialState(Ticker.REAL);
        WorkloadDriver<?, ?> driver = work.driver();
        Evidence evidence = new Evidence();
        Watch watch = new OwnCounters(driver);
        Instant startedAt;
        Sampler sampler;
        Windows.Measured window;
        List<Tally> tallies;
        try (Users users = UserThreads.connect(null, work, driver, spec.shape(), spec.seed(), state)) {
            tallies = users.tallies();
            sampler = new Sampler(
                    watch, evidence.probes(), Optional.empty(), tallies, context.events(), rampup.plus(duration));
            startedAt = context.clock().instant();
            context.events()
                    .accept(new Event.ClockStarted(
                            startedAt.truncatedTo(ChronoUnit.MILLIS).toString(), true));
            window = new Windows(watch, driver, sampler, state)
                    .run(users, rampup, duration, settings.get(Keys.SAMPLING));
        } catch (SQLException e) {
            throw new IllegalStateException("a workload without a database asked for one", e);
        }
        Series series = sampler.series(rampup);
        window = new Diagnostics().addTo(window, driver, tallies, series);
        Measurement measured = new Measurement(driver, window, tallies, context.passwords()::redact);
        Trial trial = measured.toTrial(spec, work.primaryMetric(), startedAt, true, state.abortReason(), List.of());
        return new TrialRecord(trial, measured.histograms(), series, evidence.environment(driver))
                .plusEvidence(evidence.files(context.passwords()));
    }

    private record OwnCounters(WorkloadDriver<?, ?> driver) implements Watch {
        @Override
        public Edge edge() {
            long now = System.nanoTime();
            return new Edge(new Sample(new Reading(driver.counters(), Map.of()), now), new Sample(Reading.EMPTY, now));
        }

        @Override
        public Optional<Sample> sample() {
            return Optional.empty();
        }
    }
}
