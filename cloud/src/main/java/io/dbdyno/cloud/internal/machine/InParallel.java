package io.dbdyno.cloud.internal.machine;

import io.dbdyno.internal.Daemons;
import java.util.List;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Work on all machines at once. */
final class InParallel {
    private InParallel() {}

    interface Work {
        void on(RentedHost machine) throws InterruptedException;
    }

    /** The first failure ends the work on the others. */
    static void run(List<RentedHost> machines, Work work) throws InterruptedException {
        ExecutorService threads = Executors.newCachedThreadPool(task -> Daemons.thread("dbdyno-machine", task));
        try {
            CompletionService<RentedHost> ended = new ExecutorCompletionService<>(threads);
            List<Future<RentedHost>> begun = machines.stream()
                    .map(machine -> ended.submit(() -> {
                        work.on(machine);
                        return machine;
                    }))
                    .toList();
            for (int i = 0; i < begun.size(); i++) {
                ended.take().get();
            }
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }
}
