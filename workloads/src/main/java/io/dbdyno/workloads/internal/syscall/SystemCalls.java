package io.dbdyno.workloads.internal.syscall;

import io.dbdyno.Better;
import io.dbdyno.Per;
import io.dbdyno.Workload;
import io.dbdyno.WorkloadProvider;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/**
 * The workload {@code syscall}: what it costs to enter the kernel, which mitigations of CPU flaws raise. An event is many
 * one-byte reads from {@code /dev/zero}, about the cheapest system call that Java makes one for one.
 */
public final class SystemCalls implements WorkloadProvider {
    private static final NumberOption CALLS =
            new NumberOption("calls-per-event", 10_000, 100, 1_000_000, false, "system calls in one event");

    @Override
    public String name() {
        return "syscall";
    }

    @Override
    public String description() {
        return "the cost of a system call; it needs no database";
    }

    @Override
    public List<NumberOption> numbers() {
        return List.of(CALLS);
    }

    @Override
    public void define(Workload.Builder workload, Map<String, String> options) {
        int calls = Integer.parseInt(options.get(CALLS.name()));
        Workload.Counter nanos = workload.metric("nanosPerCall", Per.TRANSACTION, Better.LOWER);
        workload.withoutDatabase().operation("system-calls", 1, user -> nanos.add(user, nanosPerCall(calls)));
    }

    /** Each event opens the file for itself: users who shared one would contend for its count of references. */
    static double nanosPerCall(int calls) throws IOException {
        try (InputStream zeros = new FileInputStream("/dev/zero")) {
            long start = System.nanoTime();
            for (int call = 0; call < calls; call++) {
                if (zeros.read() != 0) {
                    throw new IOException("/dev/zero gave no zero");
                }
            }
            return (double) (System.nanoTime() - start) / calls;
        }
    }
}
