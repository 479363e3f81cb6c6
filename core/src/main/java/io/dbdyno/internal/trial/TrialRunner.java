package io.dbdyno.internal.trial;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.engine.Counters;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.probe.Probe;
import io.dbdyno.internal.trial.probe.ServerMachine;
import io.dbdyno.internal.trial.probe.ThisMachine;
import io.dbdyno.internal.trial.shape.Shape;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Runs one trial on a server that is ready. */
public final class TrialRunner {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Fitting fitting;
    private final TrialSpec spec;
    private final Site site;
    private final Context context;
    private final Settings settings;
    private final Engine engine;
    private final TrialState state = new TrialState(Ticker.REAL);
    private final Sessions sessions;

    /** Whether the server is known to have heard every connection close. */
    private boolean undisturbed;

    private TrialRunner(TrialSpec spec, Site site, Context context) {
        this.fitting = Fitting.of(spec, site.database());
        this.spec = fitting.spec();
        this.site = site;
        this.context = context;
        this.settings = spec.variant().settings();
        this.engine = site.database().engine();
        this.sessions = new Sessions(site.database(), site.roster());
    }

    /** Refuses a variant that the server cannot take, before anything is loaded. */
    public static void preflight(Variant variant, ServerDatabase database) {
        ConfiguredWorkload work = ConfiguredWorkload.of(variant.settings());
        int connections = work.usesConnections() ? new Shape(variant.settings()).fewestConnections() : 0;
        database.requireConnections(variant.users(), connections);
        if (work.writes()) {
            try (Connection connection = database.connect()) {
                database.engine().limits().requireWritable(connection);
            } catch (SQLException e) {
                throw database.explain(e);
            }
        }
        if (work.preparedStatements() > 0) {
            database.requirePreparedStatements(connections, work.preparedStatements());
        }
    }

    /** An interrupt after the clock starts ends the trial: it is returned as invalid, with the interrupt status set. */
    public static TrialRecord run(TrialSpec spec, Site site, Context context) throws InterruptedException {
        TrialRunner runner = new TrialRunner(spec, site, context);
        try (ControlConnection control = new ControlConnection(runner.sessions)) {
            return runner.run(control);
        } catch (SQLException e) {
            throw new DbdynoException(
                    context.passwords()
                                    .redact("Cannot start a trial on "
                                            + site.database().describe() + ": " + e.getMessage())
                            + "\nCheck that the server is up, and the account's rights and connection limit.",
                    e);
        } finally {
            if (runner.undisturbed || site.database().isPool()) {
                site.roster().keepCancelled();
            }
        }
    }

    private TrialRecord run(ControlConnection control) throws SQLException, InterruptedException {
        ConfiguredWorkload work = ConfiguredWorkload.of(settings);
        int count = spec.shape().users();
        Duration rampup = settings.get(Keys.RAMPUP);
        Duration duration = settings.get(Keys.DURATION);
        WorkloadDriver<?, ?> driver =
                control.ask(PATIENCE, connection -> work.driver(site.database(), connection, count, spec.seed()));
        ServerMachine machine = site.serverMachine().orElse(null);
        Optional<ThisMachine.Description> described =
                machine == null ? Optional.empty() : Optional.of(machine.describe());
        Evidence evidence = control.ask(PATIENCE, connection -> new Evidence(site, described, connection));
        Counters server = control.ask(PATIENCE, engine::counters);

        Diagnostics diagnostics = control.ask(PATIENCE, Diagnostics::new);
        Instant startedAt;
        WorkloadDriver.TrialCheck check;
        Sampler sampler;
        Windows.Measured window;
        List<Tally> tallies;
        Observer observer;
        try (Users users = UserThreads.connect(sessions, work, driver, spec.shape(), spec.seed(), state)) {
            check = control.ask(PATIENCE, connection -> {
                site.roster().enrol(connection, users.sessionIds());
                engine.sessionSettings().catchUp(connection);
                return driver.watch(connection);
            });
            tallies = users.tallies();
            List<Probe> probes = evidence.probes();
            Optional<FarSampler> far = machine == null ? Optional.empty() : Optional.of(new FarSampler(machine));
            observer = new Observer(control, engine, server, users, state, severalServers());
            observer.open(rampup, duration);
            Watch watch =
                    new ServerWatch(control, server, driver, new TimeShares(control, server, context, state), observer);
            sampler = new Sampler(watch, probes, far, tallies, context.events(), rampup.plus(duration));
            startedAt = context.clock().instant();
            context.events()
                    .accept(new Event.ClockStarted(
                            startedAt.truncatedTo(ChronoUnit.MILLIS).toString(), site.reset()));
            Windows windows = new Windows(watch, driver, sampler, state);
            if (settings.has(ServerKeys.RUNNING)) {
                windows.awaitApplication(users);
            }
            window = windows.run(users, rampup, duration, settings.get(Keys.SAMPLING));
            if (window.unread() == null) {
                observer.close(duration, driver.callsApplication());
            }
        }
        List<Check> checks = window.unread() == null ? check(control, check) : List.of();

        undisturbed = window.unread() == null && state.abortReason().isEmpty();
        window = diagnostics.addTo(window, driver, tallies, sampler.series(rampup));
        observer.notices(window).forEach(context::notice);
        window = observer.correct(window, tallies, driver.transactions().size());
        Measurement measured = new Measurement(driver, window, tallies, context.passwords()::redact);
        Trial trial = measured.toTrial(
                spec,
                work.primaryMetric(),
                startedAt,
                site.reset(),
                state.abortReason().map(context.passwords()::redact),
                checks);

        TrialRecord record = new TrialRecord(
                        trial.on(observer.servers()),
                        measured.histograms(),
                        observer.correct(sampler.series(rampup)),
                        fitting.addTo(evidence.environment(driver)))
                .plusEvidence(evidence.files(context.passwords()));
        // Listeners and the probes' libraries have run on this thread since, and may have cleared the status.
        if (state.abortReason().equals(Optional.of(Trial.INTERRUPTED))) {
            Thread.currentThread().interrupt();
        }
        return record;
    }

    private boolean severalServers() {
        return settings.find(Site.SEVERAL_SERVERS).orElseGet(site.database()::spreadsLoad);
    }

    private List<Check> check(ControlConnection control, WorkloadDriver.TrialCheck check) {
        try {
            if (state.abortReason().isEmpty()) {
                return control.ask(PATIENCE, connection -> {
                    site.database().engine().sessionSettings().catchUp(connection);
                    return check.run(connection);
                });
            }
        } catch (SQLException e) {
            state.abort("the consistency check could not run (" + e.getMessage() + ")");
        } catch (InterruptedException e) {
            state.abort(Trial.INTERRUPTED);
            Thread.currentThread().interrupt();
        }
        return List.of();
    }
}
