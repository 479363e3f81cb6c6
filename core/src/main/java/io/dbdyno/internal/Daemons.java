package io.dbdyno.internal;

import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** Threads that do not keep the JVM from exiting. */
public final class Daemons {
    private Daemons() {}

    /** Not yet started. */
    public static Thread thread(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }

    public static Thread start(String name, Runnable task) {
        Thread thread = thread(name, task);
        thread.start();
        return thread;
    }

    public static <T> Future<T> call(String name, Callable<T> task) {
        FutureTask<T> future = new FutureTask<>(task);
        start(name, future);
        return future;
    }
}
