package io.dbdyno.internal.workload;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The connections of one set-up step. None outlasts the step, and an interrupt, which JDBC ignores, breaks them off. */
final class SetUpConnections implements ServerDatabase, AutoCloseable {
    private static final long POLL_MILLIS = 50;

    private final ServerDatabase database;
    private final Queue<Connection> opened = new ConcurrentLinkedQueue<>();
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread caller = Thread.currentThread();
    private final Thread watcher = Daemons.thread("dbdyno-setup", this::watch);

    private SetUpConnections(ServerDatabase database) {
        this.database = database;
    }

    /** For a step that runs on this thread. */
    static SetUpConnections to(ServerDatabase database) {
        SetUpConnections connections = new SetUpConnections(database);

        connections.watcher.start();
        return connections;
    }

    @Override
    public Engine engine() {
        return database.engine();
    }

    @Override
    public String name() {
        return database.name();
    }

    @Override
    public String describe() {
        return database.describe();
    }

    @Override
    public Connection connect() throws SQLException {
        opened.removeIf(SetUpConnections::isClosed);
        Connection connection = database.connect();
        opened.add(connection);
        return connection;
    }

    @Override
    public DbdynoException explain(SQLException error) {
        return database.explain(error);
    }

    @Override
    public void close() throws SQLException {
        ended.countDown();
        boolean interrupted = Thread.interrupted();
        try {
            watcher.join(Duration.ofSeconds(5).toMillis());
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            caller.interrupt();
        }
        for (Connection connection : opened) {
            connection.close();
        }
    }

    private void watch() {
        try {
            while (!ended.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                while (caller.isInterrupted() && !opened.isEmpty()) {
                    Optional.ofNullable(opened.poll()).ifPresent(SetUpConnections::abort);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void abort(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException alreadyClosed) {
            // Nothing waits on it.
        }
    }

    private static boolean isClosed(Connection connection) {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return false;
        }
    }
}
