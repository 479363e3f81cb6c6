package io.dbdyno.cloud.internal.agent;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.Until;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** The trials that are open in an agent, by number. */
class AgentTrials implements TrialCalls {
    private final AtomicInteger numbers = new AtomicInteger();
    private final Map<Integer, RunningTrial> open = new ConcurrentHashMap<>();

    int add(RunningTrial trial) {
        int number = numbers.incrementAndGet();
        open.put(number, trial);
        return number;
    }

    @Override
    public void runFor(int trial, long nanos) {
        requireNonNull(open.get(trial)).runFor(Duration.ofNanos(nanos));
    }

    @Override
    public boolean measure(int trial, Until until) {
        return requireNonNull(open.get(trial)).measure(until);
    }

    @Override
    public long pause(int trial) {
        return requireNonNull(open.get(trial)).pause();
    }

    @Override
    public TrialRecord finish(int trial, boolean interrupted) throws InterruptedException {
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        try (RunningTrial running = requireNonNull(open.remove(trial))) {
            return running.finish();
        }
    }

    @Override
    public void close(int trial) {
        Optional.ofNullable(open.remove(trial)).ifPresent(RunningTrial::close);
    }

    void closeAll() {
        open.keySet().forEach(this::close);
    }
}
