package io.dbdyno.internal.trial.probe;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Daemons;
import io.dbdyno.internal.trial.probe.ServerMachine.Answer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Samples a server's machine for a trial that runs on another. A question takes time to arrive, so it names its moment,
 * and is answered from the samples on either side of that.
 */
public final class MachineLog implements ServerMachine, AutoCloseable {
    private static final long SECOND = 1_000_000_000L;
    private static final long AT_AN_EDGE = SECOND / 20;
    private static final long BEFORE_AN_EDGE = SECOND / 2;
    private static final long AFTER_AN_EDGE = 2 * SECOND;
    private static final int KEPT = 1024;

    private final Probe probe;
    private final LongSupplier clock;
    private final Deque<Sample> samples = new ArrayDeque<>();
    private final List<Long> edges = new ArrayList<>();
    private boolean closed;

    private MachineLog(Probe probe, LongSupplier clock) {
        this.probe = probe;
        this.clock = clock;
    }

    public static MachineLog start(long serverPid) {
        return start(Probe.of(List.of(ProcessProbe.ofServer(serverPid), new ThisMachine().probe())), System::nanoTime);
    }

    static MachineLog start(Probe probe, LongSupplier clock) {
        MachineLog log = new MachineLog(probe, clock);
        log.sample();
        Daemons.start("dbdyno-machine", log::follow);
        return log;
    }

    @Override
    public ThisMachine.Description describe() {
        return new ThisMachine().describe();
    }

    @Override
    public long now() {
        return clock.getAsLong();
    }

    @Override
    public synchronized void expectEdge(long nanos) {
        edges.add(nanos);
        notifyAll();
    }

    @Override
    public synchronized Answer at(long nanos) {
        if (samples.getLast().nanos() - nanos < 0) {
            sample();
        }
        Sample later = samples.getLast();
        for (Iterator<Sample> back = samples.descendingIterator(); back.hasNext(); ) {
            Sample earlier = back.next();
            if (earlier.nanos() - nanos <= 0) {
                return new Answer(earlier.towards(later, nanos), now());
            }
            later = earlier;
        }
        throw new DbdynoException("the server's machine has no sample of that moment");
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }

    private synchronized void follow() {
        try {
            while (!closed) {
                sample();
                TimeUnit.NANOSECONDS.timedWait(this, pause());
            }
        } catch (InterruptedException e) {
            // A question still takes a sample of its own.
        }
    }

    private long pause() {
        long now = now();
        edges.removeIf(edge -> now - edge > AFTER_AN_EDGE);
        long toAnEdge = edges.stream()
                .mapToLong(edge -> edge - BEFORE_AN_EDGE - now)
                .min()
                .orElse(SECOND);
        return Math.max(AT_AN_EDGE, Math.min(SECOND, toAnEdge));
    }

    private synchronized void sample() {
        samples.add(Sample.of(probe, clock));
        if (samples.size() > KEPT) {
            samples.removeFirst();
        }
    }
}
