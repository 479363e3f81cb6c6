package io.dbdyno.cli.internal.terminal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Turns Ctrl-C, SIGTERM and SIGHUP into one interrupt of the working thread, which then cleans up in its own time. A
 * shutdown hook would not do: it races with the other hooks, and cannot be told to stop waiting.
 */
public final class Signals {
    /** The exit status of an interrupted command. */
    public static final int INTERRUPTED = 130;

    private static final List<String> NAMES = List.of("INT", "TERM", "HUP");

    private final AtomicInteger count = new AtomicInteger();
    private final Thread worker;
    private final Terminal terminal;

    private Signals(Thread worker, Terminal terminal) {
        this.worker = worker;
        this.terminal = terminal;
    }

    public static Signals interrupting(Thread worker, Terminal terminal) {
        Signals signals = new Signals(worker, terminal);
        for (String name : NAMES) {
            handle(name, signals::onSignal);
        }
        return signals;
    }

    public boolean received() {
        return count.get() > 0;
    }

    /** The second signal only warns, because {@code timeout} and some shells deliver one request twice. */
    private void onSignal() {
        switch (count.incrementAndGet()) {
            case 1 -> {
                worker.interrupt();
                terminal.status("");
                terminal.message("stopping and cleaning up\n");
            }
            case 2 -> terminal.message("still cleaning up; press Ctrl-C once more to quit without waiting\n");
            default -> System.exit(INTERRUPTED);
        }
    }

    /**
     * By reflection, because naming {@code sun.misc.Signal} draws a compiler warning that cannot be suppressed.
     *
     * @return false where the signal cannot be caught, and so keeps its default effect
     */
    private static boolean handle(String name, Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            MethodHandle run = MethodHandles.publicLookup()
                    .findVirtual(Runnable.class, "run", MethodType.methodType(void.class))
                    .bindTo(action);
            signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance(name),
                            MethodHandleProxies.asInterfaceInstance(
                                    handler, MethodHandles.dropArguments(run, 0, signal)));
            return true;
        } catch (ReflectiveOperationException e) {
            return false;
        }
    }
}
