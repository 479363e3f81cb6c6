package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.workload.Driver;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** A trial's users, each with its own connection and thread. */
final class Users implements AutoCloseable {
    /** How long a transaction may run on after the window, before it is cancelled. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private static final int MOST_WITH_FLAT_HISTOGRAMS = 16;

    private final Database database;
    private final TrialState state;
    private final CountDownLatch go = new CountDownLatch(1);
    private final List<Connection> connections = new ArrayList<>();
    private final Map<Worker<?, ?>, Thread> threads = new LinkedHashMap<>();
    private boolean stopped;

    private Users(Database database, TrialState state) {
        this.database = database;
        this.state = state;
    }

    /** Opens every connection and prepares every statement. Nothing runs until {@link #start}. */
    static <U, S> Users connect(Database database, Driver<U, S> driver, int count, long seed, TrialState state)
            throws SQLException, InterruptedException {
        Users users = new Users(database, state);
        SplittableRandom seeds = new SplittableRandom(seed);
        boolean ready = false;
        try {
            for (int index = 0; index < count; index++) {
                if (Thread.interrupted()) {
                    throw new InterruptedException();
                }
                Session<S> session =
                        driver.usesConnection() ? Session.on(users.open(), database.engine(), driver) : null;
                Tally tally = new Tally(driver.transactions().size(), count > MOST_WITH_FLAT_HISTOGRAMS);
                Worker<U, S> worker = new Worker<>(driver, database.engine(), session, tally, state);
                U user = driver.user(index, seeds.split());
                users.spawn(worker, () -> worker.runBusy(user));
            }
            ready = true;
            return users;
        } finally {
            if (!ready) {
                users.close();
            }
        }
    }

    private Connection open() throws SQLException {
        Connection connection = database.connect();
        connections.add(connection);
        return connection;
    }

    private void spawn(Worker<?, ?> worker, Runnable loop) {
        Thread thread = new Thread(
                () -> {
                    try {
                        go.await();
                        loop.run();
                    } catch (InterruptedException | RuntimeException | Error e) {
                        state.abort("a user died (" + e + ")");
                    }
                },
                "dbdyno-user-" + (threads.size() + 1));
        thread.setDaemon(true);
        threads.put(worker, thread);
        thread.start();
    }

    void start() {
        go.countDown();
    }

    List<Tally> tallies() {
        return threads.keySet().stream().map(Worker::tally).toList();
    }

    /** Lets running transactions finish, for a while, and then cancels them. Locks and sessions are gone afterwards. */
    @Override
    public void close() {
        if (stopped) {
            return;
        }
        stopped = true;
        boolean interrupted = Thread.interrupted();
        state.enter(Phase.OVER);
        go.countDown();
        interrupted |= join(interrupted ? Duration.ofSeconds(1) : GRACE);
        Map<Long, Connection> stuck = new HashMap<>();
        running()
                .forEach(
                        worker -> worker.session().ifPresent(session -> stuck.put(session.id(), session.connection())));
        if (!running().isEmpty()) {
            Sessions.end(database, stuck);
            threads.values().forEach(Thread::interrupt);
            interrupted |= join(GRACE);
            if (!running().isEmpty()) {
                state.abort(running().size() + " users could not be stopped");
            }
        }
        connections.removeAll(stuck.values());
        connections.forEach(Sessions::close);
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private List<Worker<?, ?>> running() {
        return threads.entrySet().stream()
                .filter(each -> each.getValue().isAlive())
                .<Worker<?, ?>>map(Map.Entry::getKey)
                .toList();
    }

    /** Returns whether the wait was interrupted. */
    private boolean join(Duration limit) {
        long deadline = System.nanoTime() + limit.toNanos();
        try {
            for (Thread thread : threads.values()) {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            }
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }
}
