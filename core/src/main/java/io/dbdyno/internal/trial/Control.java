package io.dbdyno.internal.trial;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.engine.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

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

    private final Database database;
    private final Connection connection;
    private final long sessionId;
    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> {
        Thread daemon = new Thread(task, "dbdyno-control");
        daemon.setDaemon(true);
        return daemon;
    });
    private Future<?> last = CompletableFuture.completedFuture(null);

    Control(Database database) throws SQLException {
        this.database = database;
        this.connection = database.connect();
        try {
            this.sessionId = database.engine().sessionId(connection);
        } catch (SQLException e) {
            Sessions.close(connection);
            throw e;
        }
    }

    <T> T ask(Duration limit, Query<T> query) throws SQLException, InterruptedException {
        Future<T> answer = thread.submit(() -> query.on(connection));
        last = answer;
        try {
            return answer.get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            throw new SQLTimeoutException("no answer in " + Units.format(limit), e);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        }
    }

    /** Whether an earlier question is still unanswered. */
    boolean busy() {
        return !last.isDone();
    }

    @Override
    public void close() {
        thread.shutdownNow();
        if (busy()) {
            Sessions.end(database, Map.of(sessionId, connection));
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
