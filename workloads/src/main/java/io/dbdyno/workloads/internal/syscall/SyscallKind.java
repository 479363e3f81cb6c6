package io.dbdyno.workloads.internal.syscall;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.MetricDefinition;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.workload.BareWork;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.internal.workload.WorkloadKind;
import java.util.List;

/** The workload {@code syscall}: what it costs to enter the kernel, which mitigations of CPU flaws raise. */
public final class SyscallKind implements WorkloadKind {
    private static final String NAME = "syscall";
    private static final Key<Integer> CALLS = Key.integer(
                    "workload.calls-per-event", 100, 1_000_000, "system calls in one event")
            .orElse(10_000);

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "the cost of a system call; it needs no database";
    }

    @Override
    public List<Key<?>> keys() {
        return List.of(CALLS);
    }

    @Override
    public ConfiguredWorkload configure(Settings settings) {
        return new Calls(settings.get(CALLS));
    }

    private record Calls(int perEvent) implements BareWork {
        @Override
        public String name() {
            return NAME;
        }

        @Override
        public List<MetricDefinition> metrics() {
            return List.of(Metrics.NANOS_PER_CALL);
        }

        @Override
        public List<String> transactions() {
            return SyscallDriver.TRANSACTIONS;
        }

        @Override
        public WorkloadDriver<?, ?> driver() {
            return new SyscallDriver(perEvent);
        }
    }
}
