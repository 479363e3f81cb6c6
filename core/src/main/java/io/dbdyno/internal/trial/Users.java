package io.dbdyno.internal.trial;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.engine.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The threads and connections of a trial's users, from their common start to their certain end. */
final class Users implements AutoCloseable {
    /** How long a transaction may run on after the window, before it is cancelled. */
    private static final Duration GRACE = Duration.ofSeconds(5);

    private final @Nullable Database database;
    private final TrialState state;
    private final CountDownLatch go = new CountDownLatch(1);
    private final List<Connection> connections = new ArrayList<>();
    private final Map<Worker<?, ?>, Thread> threads = new LinkedHashMap<>();
    private Runnable atStart = () -> {};
    private Runnable atStop = () -> {};
    private Runnable atClose = () -> {};
    private boolean stopped;

    Users(@Nullable Database database, TrialState state) {
        this.database = database;
        this.state = state;
    }

    /** What a thread does. */
    @FunctionalInterface
    interface Loop {
        void run() throws InterruptedException;
    }

    void atStart(Runnable action) {
        atStart = action;
    }

    /** When the trial is over, before the threads are waited for. */
    void atStop(Runnable action) {
        atStop = action;
    }

    /** When the threads have ended. */
    void atClose(Runnable action) {
        atClose = action;
    }

    Connection open() throws SQLException, InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        Connection connection = requireNonNull(database).connect();
        connections.add(connection);
        return connection;
    }

    void spawn(Worker<?, ?> worker, Loop loop) {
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
        if (go.getCount() > 0) {
            state.start();
            atStart.run();
            go.countDown();
        }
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
        atStop.run();
        threads.values().forEach(LockSupport::unpark);
        interrupted |= join(interrupted ? Duration.ofSeconds(1) : GRACE);
        Map<Long, Connection> stuck = new HashMap<>();
        running()
                .forEach(
                        worker -> worker.session().ifPresent(session -> stuck.put(session.id(), session.connection())));
        if (!running().isEmpty()) {
            if (database != null) {
                Sessions.end(database, stuck);
            }
            threads.values().forEach(Thread::interrupt);
            interrupted |= join(GRACE);
            if (!running().isEmpty()) {
                state.abort(running().size() + " users could not be stopped");
            }
        }
        atClose.run();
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
