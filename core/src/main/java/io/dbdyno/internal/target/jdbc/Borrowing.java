package io.dbdyno.internal.target.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.Units;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import javax.sql.DataSource;

/** Takes connections from an application's source, which might make us wait for ever. */
record Borrowing(DataSource source, Duration patience) {
    private static final Duration LETTING_GO = Duration.ofSeconds(1);

    /** On a thread of its own, which also keeps us out of a transaction that is bound to the caller's. */
    Connection take() throws SQLException {
        CompletableFuture<Connection> answer = new CompletableFuture<>();
        Thread thread = Daemons.start("dbdyno-borrow", () -> fetch(answer));
        boolean interrupted = false;
        try {
            thread.join(patience.toMillis());
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (answer.completeExceptionally(new SQLException(
                interrupted ? "interrupted" : "no connection came within " + Units.format(patience)))) {
            thread.interrupt();
            try {
                thread.join(LETTING_GO.toMillis());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        try {
            return answer.join();
        } catch (CompletionException e) {
            throw withoutUrl(requireNonNull(e.getCause()));
        }
    }

    private void fetch(CompletableFuture<Connection> answer) {
        try {
            Connection connection = source.getConnection();
            if (!answer.complete(connection)) {
                connection.close();
            }
        } catch (SQLException | RuntimeException | LinkageError e) {
            answer.completeExceptionally(e);
        }
    }

    /** Pools and drivers quote their URL, whose password we were never told. So the cause is left out, too. */
    private static SQLException withoutUrl(Throwable failure) {
        String message =
                requireNonNullElse(failure.getMessage(), failure.toString()).replaceAll("(?s)jdbc:.*", "jdbc:...");
        return failure instanceof SQLException sql
                ? new SQLException(message, sql.getSQLState(), sql.getErrorCode())
                : new SQLException(message);
    }
}
