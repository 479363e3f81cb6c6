package io.dbdyno.internal;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The same work on several things at once. */
public final class InParallel {
    private static final Duration ENDING = Duration.ofSeconds(10);

    private InParallel() {}

    /** It must end soon after an interrupt. */
    @FunctionalInterface
    public interface Work<T> {
        void on(T thing) throws InterruptedException;
    }

    /** The first failure, or an interrupt, ends the work on the others. */
    public static <T> void run(List<T> things, Work<T> work) throws InterruptedException {
        ExecutorService threads = Executors.newCachedThreadPool(task -> Daemons.thread("dbdyno-parallel", task));
        try {
            CompletionService<T> ended = new ExecutorCompletionService<>(threads);
            List<Future<T>> begun = things.stream()
                    .map(thing -> ended.submit(() -> {
                        work.on(thing);
                        return thing;
                    }))
                    .toList();
            for (int i = 0; i < begun.size(); i++) {
                ended.take().get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
            threads.awaitTermination(ENDING.toSeconds(), TimeUnit.SECONDS);
        }
    }
}
