package io.dbdyno.workloads.internal.syscall;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicReference;

/** Events of one-byte reads from {@code /dev/zero}: about the cheapest system call that Java makes one for one. */
final class SyscallDriver implements WorkloadDriver<Integer, Connection> {
    static final List<String> TRANSACTIONS = List.of("system-calls");
    private static final String NANOS = "nanos";
    private static final String CALLS = "calls";

    private final int callsPerEvent;

    /** Replaced as one, so that a window's edge never sees an event's time without its calls. */
    private final AtomicReference<Totals> totals = new AtomicReference<>(new Totals(0, 0));

    private record Totals(long nanos, long calls) {}

    SyscallDriver(int callsPerEvent) {
        this.callsPerEvent = callsPerEvent;
    }

    @Override
    public List<String> transactions() {
        return TRANSACTIONS;
    }

    @Override
    public Integer user(int index, SplittableRandom random) {
        return index;
    }

    @Override
    public Connection prepare(Connection connection) {
        return connection;
    }

    @Override
    public int next(Integer user) {
        return 0;
    }

    @Override
    public void choose(Integer user, int type) {}

    @Override
    public boolean usesConnection() {
        return false;
    }

    @Override
    public void execute(Integer user, Connection unused) throws IOException {
        execute(user);
    }

    /** Each event opens the file for itself: users who shared one would contend for its count of references. */
    @Override
    public void execute(Integer user) throws IOException {
        try (InputStream zeros = new FileInputStream("/dev/zero")) {
            long start = System.nanoTime();
            for (int call = 0; call < callsPerEvent; call++) {
                if (zeros.read() != 0) {
                    throw new IOException("/dev/zero gave no zero");
                }
            }
            long nanos = System.nanoTime() - start;
            totals.updateAndGet(sum -> new Totals(sum.nanos() + nanos, sum.calls() + callsPerEvent));
        }
    }

    @Override
    public Map<String, Double> counters() {
        Totals now = requireNonNull(totals.get());
        return Map.of(NANOS, (double) now.nanos(), CALLS, (double) now.calls());
    }

    @Override
    public Map<String, Double> metrics(Map<String, Double> rates) {
        double calls = rates.getOrDefault(CALLS, 0.0);
        return calls > 0 ? Map.of(Metrics.NANOS_PER_CALL.name(), rates.getOrDefault(NANOS, 0.0) / calls) : Map.of();
    }

    @Override
    public Map<String, Double> figures(Map<String, Long> completed) {
        return Map.of(Figures.CLIENT_IS_LOAD, 1.0);
    }
}
