package io.dbdyno.internal.trial;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.ShapeKeys;
import io.dbdyno.internal.trial.shape.Pauses;
import io.dbdyno.internal.trial.shape.Shape;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.Weights;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts a trial's users on threads and connections, as the load's shape asks. */
final class UserThreads<U, S> {
    private static final int MOST_WITH_FLAT_HISTOGRAMS = 16;
    /** Threads beyond the pool's connections, so that one is ready for each that comes back. */
    private static final int MOST_WAITING_THREADS = 32;

    private final @Nullable ServerDatabase database;
    private final WorkloadDriver<U, S> driver;
    private final Shape shape;
    private final TrialState state;
    private final Users users;

    private UserThreads(@Nullable Sessions sessions, WorkloadDriver<U, S> driver, Shape shape, TrialState state) {
        this.database = sessions == null ? null : sessions.database();
        this.driver = driver;
        this.shape = shape;
        this.state = state;
        this.users = new Users(sessions, state);
    }

    /** Opens every connection and prepares every statement. There are no sessions for a workload that needs no database. Nothing runs until {@link Users#start}. */
    static <U, S> Users connect(
            @Nullable Sessions sessions,
            ConfiguredWorkload work,
            WorkloadDriver<U, S> driver,
            Shape shape,
            long seed,
            TrialState state)
            throws SQLException, InterruptedException {
        UserThreads<U, S> crew = new UserThreads<>(sessions, driver, shape, state);
        boolean ready = false;
        try {
            if (shape.pauses()) {
                crew.share(crew.cast(seed), shape.pauses(work));
            } else {
                crew.oneEach(
                        crew.cast(seed),
                        shape.arrivals(seed).map(arrivals -> new OpenLoop(arrivals, shape.backlog(), state)));
            }
            ready = true;
            return crew.users;
        } finally {
            if (!ready) {
                crew.users.close();
            }
        }
    }

    private List<User<U>> cast(long seed) {
        SplittableRandom inputs = new SplittableRandom(seed);
        SplittableRandom pacing = new SplittableRandom(~seed);
        Weights mix = shape.mix(driver.transactions()).orElse(null);
        return IntStream.range(0, shape.users())
                .mapToObj(index -> new User<>(driver, driver.user(index, inputs.split()), mix, pacing.split()))
                .toList();
    }

    private void oneEach(List<User<U>> cast, Optional<OpenLoop> loop) throws SQLException, InterruptedException {
        for (User<U> user : cast) {
            Worker<U, S> worker = worker(cast.size());
            worker.use(driver.usesConnection() ? prepare(users.open()) : null);
            users.spawn(worker, loop.isPresent() ? () -> loop.get().serve(worker, user) : () -> worker.runBusy(user));
        }
    }

    private void share(List<User<U>> cast, Pauses pauses) throws SQLException, InterruptedException {
        int connections = shape.connections();
        SessionPool<S> pool = driver.usesConnection() ? pool(connections) : null;
        int threads = pool == null ? connections : Math.min(cast.size(), connections + MOST_WAITING_THREADS);
        Thinkers<U, S> thinkers = new Thinkers<>(pauses, pool, state);
        users.atStart(() -> thinkers.seat(cast));
        users.atStop(() -> thinkers.wake(threads));
        for (int thread = 0; thread < threads; thread++) {
            Worker<U, S> worker = worker(threads);
            users.spawn(worker, () -> thinkers.serve(worker));
        }
    }

    private SessionPool<S> pool(int size) throws SQLException, InterruptedException {
        List<Connection> opened = new ArrayList<>();
        while (opened.size() < size) {
            opened.add(users.open());
        }
        SessionPool<S> pool = new SessionPool<>(opened, state);
        users.atClose(pool::close);
        pool.prepare(this::prepare);
        return pool;
    }

    private Session<S> prepare(Connection connection) throws SQLException {
        Optional<ShapeKeys.Isolation> isolation = shape.settings().find(ShapeKeys.ISOLATION);
        if (isolation.isPresent()) {
            connection.setTransactionIsolation(isolation.get().level());
        }
        Session<S> session = Session.on(connection, requireNonNull(database).engine(), driver);
        users.sessions().add(session);
        return session;
    }

    private Worker<U, S> worker(int ofHowMany) {
        return new Worker<>(
                driver,
                database == null ? null : database.engine(),
                new Tally(driver.transactions().size(), ofHowMany > MOST_WITH_FLAT_HISTOGRAMS),
                state);
    }
}
