package io.dbdyno.internal.trial;

import io.dbdyno.internal.engine.Aside;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/**
 * The connection that watches a trial. It is used from a thread of its own, so a stalled server cannot hold up the
 * trial's clock: socket timeouts would not do, as the driver ignores them on Unix sockets.
 */
final class Control implements AutoCloseable {
    /** Work on the connection. */
    @FunctionalInterface
    interface Query<T> {
        T on(Connection connection) throws SQLException;
    }

    private final Sessions sessions;
    private final Connection connection;
    private final long sessionId;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        Thread daemon = new Thread(task, "dbdyno-control");
        daemon.setDaemon(true);
        return daemon;
    });
    private Future<?> last = CompletableFuture.completedFuture(null);

    Control(Sessions sessions) throws SQLException {
        this.sessions = sessions;
        this.connection = sessions.database().connect();
        try {
            this.sessionId = sessions.database().engine().sessionId(connection);
            sessions.roster().enrol(connection, List.of(sessionId));
        } catch (SQLException e) {
            Sessions.close(connection);
            throw e;
        }
    }

    <T> T ask(Duration limit, Query<T> query) throws SQLException, InterruptedException {
        Future<T> answer = thread.submit(() -> query.on(connection));
        last = answer;
        return Aside.await(answer, limit);
    }

    /** Whether an earlier question is still unanswered. */
    boolean busy() {
        return !last.isDone();
    }

    @Override
    public void close() {
        thread.shutdownNow();
        if (busy()) {
            sessions.end(Map.of(sessionId, connection));
        } else {
            Sessions.close(connection);
        }
        boolean interrupted = Thread.interrupted();
        try {
            thread.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
