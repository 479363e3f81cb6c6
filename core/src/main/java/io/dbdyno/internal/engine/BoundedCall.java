package io.dbdyno.internal.engine;

import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.Units;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Work with a server that may never answer. Socket timeouts would not do: the driver ignores them on Unix sockets. */
public final class BoundedCall {
    private BoundedCall() {}

    /** Runs it on a thread of its own, which is interrupted and left behind if it takes too long. */
    public static <T> T call(Duration limit, Callable<T> work) throws SQLException, InterruptedException {
        FutureTask<T> answer = new FutureTask<>(work);
        Thread thread = Daemons.start("dbdyno-bounded-call", answer);
        try {
            T value = await(answer, limit);
            thread.join();
            return value;
        } finally {
            answer.cancel(true);
        }
    }

    /** The answer, or what the work threw, or an {@code SQLTimeoutException}. */
    public static <T> T await(Future<T> answer, Duration limit) throws SQLException, InterruptedException {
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
}
