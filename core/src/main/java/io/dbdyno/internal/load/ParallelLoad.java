package io.dbdyno.internal.load;

import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.run.Event;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Loaders that each take the queue's next chunk until there is none, or until one of them fails. */
public final class ParallelLoad {
    private final BulkLoad bulkLoad;
    private final ChunkQueue queue;
    private final Context context;
    private final Set<BulkLoad.Session> sessions = ConcurrentHashMap.newKeySet();
    private volatile boolean stopped;
    private long done;

    private ParallelLoad(BulkLoad bulkLoad, ChunkQueue queue, Context context) {
        this.bulkLoad = bulkLoad;
        this.queue = queue;
        this.context = context;
    }

    /** Throws the first loader's failure. However it ends, its threads have ended and its connections are closed. */
    public static void run(BulkLoad bulkLoad, ChunkQueue queue, int loaders, Context context)
            throws SQLException, InterruptedException {
        if (loaders < 1) {
            throw new IllegalArgumentException("a load needs a loader");
        }
        new ParallelLoad(bulkLoad, queue, context).run(loaders);
    }

    private void run(int loaders) throws SQLException, InterruptedException {
        advance(0);
        BlockingQueue<Optional<Throwable>> endings = new LinkedBlockingQueue<>();
        List<Thread> threads = new ArrayList<>();
        try {
            for (int i = 1; i <= loaders; i++) {
                Thread thread = new Thread(() -> endings.add(load()), "dbdyno-loader-" + i);
                thread.setDaemon(true);
                thread.start();
                threads.add(thread);
            }
            for (int i = 0; i < loaders; i++) {
                Optional<Throwable> failure = endings.take();
                if (failure.isPresent()) {
                    rethrow(failure.get());
                }
            }
        } finally {
            stopped = true;
            sessions.forEach(BulkLoad.Session::abort);
            threads.forEach(ParallelLoad::join);
        }
    }

    private Optional<Throwable> load() {
        try (BulkLoad.Session session = bulkLoad.open()) {
            sessions.add(session);
            try {
                for (Chunk chunk = next(); chunk != null; chunk = next()) {
                    session.load(chunk.destination(), chunk.rows());
                    advance(chunk.weight());
                }
            } finally {
                sessions.remove(session);
            }
            return Optional.empty();
        } catch (SQLException | RuntimeException | Error e) {
            return Optional.of(e);
        }
    }

    private synchronized @Nullable Chunk next() {
        return !stopped && queue.chunks().hasNext() ? queue.chunks().next() : null;
    }

    /** Sends while it holds the lock, so that listeners never see progress go back. */
    private synchronized void advance(long weight) {
        done += weight;
        context.events().accept(new Event.Progress(queue.task(), done, queue.weight()));
    }

    private static void rethrow(Throwable failure) throws SQLException {
        if (failure instanceof SQLException e) {
            throw e;
        }
        if (failure instanceof Error e) {
            throw e;
        }
        throw (RuntimeException) failure;
    }

    /** Outlasts an interrupt: the caller may drop the tables next, so no loader may still be writing. */
    private static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
