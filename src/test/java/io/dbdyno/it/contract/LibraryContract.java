package io.dbdyno.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.Experiment;
import io.dbdyno.Listener;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/** The contract, for a target that runs from this JVM. */
abstract class LibraryContract extends ManagedTargetContract {
    abstract Target target();

    @Override
    Result run(Path workload, Map<String, String> keys, List<String> values, boolean interrupt) {
        Thread caller = Thread.currentThread();
        AtomicBoolean due = new AtomicBoolean(interrupt);
        Experiment experiment = Experiment.of(Workload.file(workload))
                .on(target())
                .vary(VARIED, values.toArray())
                .out(folder)
                .listener(new Listener() {
                    @Override
                    public void tick(boolean measuring, double tps) {
                        if (due.getAndSet(false)) {
                            caller.interrupt();
                        }
                    }
                });
        for (Map.Entry<String, String> key : keys.entrySet()) {
            experiment = experiment.set(key.getKey(), key.getValue());
        }
        try {
            return experiment.run();
        } finally {
            assertThat(Thread.interrupted()).as("the interrupt status").isEqualTo(interrupt);
        }
    }

    @Override
    long leftovers() {
        return ProcessHandle.current()
                .descendants()
                .filter(process -> process.info().command().orElse("").matches(".*(mariadbd|mysqld)"))
                .count();
    }
}
