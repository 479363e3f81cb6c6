package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.dbdyno.internal.context.Consent;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.experiment.ExperimentRun;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.plan.Plan;
import io.dbdyno.internal.plan.Planner;
import io.dbdyno.internal.plan.Profile;
import io.dbdyno.it.support.TestServer;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Experiments of one case on one database, in this process, and the faults that are caused in them. */
final class Scene {
    private static final Map<List<Object>, String> LOADED = new HashMap<>();

    final Dbms server;
    final String database;
    final List<String> steps = new CopyOnWriteArrayList<>();
    private final Map<String, String> keys =
            new TreeMap<>(Map.of("rampup", "200ms", "duration", "500ms", "trials", "2"));
    private final List<Consumer<Event>> listeners = new ArrayList<>();
    private int trial;

    /** Something done to a running experiment, on its own thread, which waits for it. */
    interface Fault {
        void cause() throws Exception;
    }

    /** On the engine's shared server, where each kind of data is loaded once. */
    Scene(Case what) {
        this(
                what,
                Dbms.shared(what.engine()),
                LOADED.computeIfAbsent(List.of(what.engine(), what.data()), absent -> Dbms.newName()));
    }

    Scene(Case what, Dbms server, String database) {
        this.server = server;
        this.database = database;
        keys.putAll(what.keys());
        keys.putAll(Map.of("target.kind", "jdbc", "target.user", server.user()));
        through(server.port());
        on(event -> {
            trial = event instanceof Event.TrialStarted started ? started.number() : trial;
            if (event instanceof Event.Step step) {
                steps.add(step.message());
            }
        });
    }

    Scene set(String key, String value) {
        keys.put(key, value);
        return this;
    }

    Scene through(int port) {
        return set("target.url", server.url(port, database));
    }

    Scene on(Consumer<Event> listener) {
        listeners.add(listener);
        return this;
    }

    /** At the first such event. */
    Scene once(Predicate<Event> when, Fault fault) {
        AtomicBoolean done = new AtomicBoolean();
        return on(event -> {
            if (when.test(event) && !done.getAndSet(true)) {
                assertThatCode(fault::cause).doesNotThrowAnyException();
            }
        });
    }

    /** When the first trial's ramp-up ends, with its users at work. */
    Scene inFirstTrial(Fault fault) {
        return once(Event.Tick.class::isInstance, fault);
    }

    /** When its users are connected. */
    Scene beforeSecondTrial(Fault fault) {
        return once(event -> trial == 2 && event instanceof Event.ClockStarted, fault);
    }

    Scene whenWaitingFor(String what, Fault fault) {
        return once(
                event -> event instanceof Event.Step step
                        && step.message().startsWith("waiting")
                        && step.message().contains(what),
                fault);
    }

    ResultFile run(Path out) {
        return ExperimentRun.run(plan(keys), out, context(server.password(), this::tell));
    }

    ResultFile resume(Path out) {
        return ExperimentRun.resume(plan(keys), out, context(server.password(), this::tell), new SimpleMeterRegistry());
    }

    static Plan plan(Map<String, String> keys) {
        Profile profile = Profile.EMPTY;
        for (Map.Entry<String, String> key : keys.entrySet()) {
            profile = profile.set(key.getKey(), key.getValue(), "test");
        }
        return Planner.plan(profile, new Passwords());
    }

    static Context context(String password, Consumer<Event> events) {
        Map<String, String> environment = new HashMap<>(TestServer.context().environment());
        environment.put("BENCH_DB_PASSWORD", password);
        return new Context(events, Consent.GIVEN, new Passwords(), environment, Clock.systemUTC(), false);
    }

    private void tell(Event event) {
        listeners.forEach(listener -> listener.accept(event));
    }

    static List<Trial> trials(ResultFile result) {
        return result.variants().get(0).trials();
    }

    Connection connect() throws SQLException {
        return server.connect(database);
    }

    void execute(String... statements) throws SQLException {
        try (Connection connection = connect()) {
            for (String sql : statements) {
                Queries.execute(connection, sql);
            }
        }
    }

    List<String> column(String query) throws SQLException {
        try (Connection connection = connect()) {
            return Queries.rows(connection, query).stream()
                    .map(row -> row.get(0))
                    .toList();
        }
    }

    /** The server's process list for this database, less the session that asks. */
    List<String> sessions() throws SQLException {
        return column(
                server.isPostgres()
                        ? "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid() AND backend_type = 'client backend'"
                        : "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID()");
    }

    /** Locks every row of the table, until the connection is rolled back or closed. */
    static void lockRows(Connection holder, String table) throws SQLException {
        holder.setAutoCommit(false);
        for (int attempt = 0; ; attempt++) {
            try {
                Queries.execute(holder, "SELECT * FROM " + table + " FOR UPDATE");
                return;
            } catch (SQLException deadlock) {
                assertThat(attempt).as("%s", deadlock).isLessThan(20);
                holder.rollback();
            }
        }
    }

    /** No thread of a trial outlives it by more than a login's timeout. */
    static void assertNoThreadIsLeft() throws InterruptedException {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().matches("dbdyno-(user|control|cancel|aside|loader|disk).*")) {
                thread.join(30_000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
    }
}
