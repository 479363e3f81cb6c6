package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.trial.probe.Probe;
import io.dbdyno.internal.trial.probe.Sample;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.util.Map;

/** The observer of a workload that needs no server. */
record MachineObserver(WorkloadDriver<?, ?> driver, Probe probe, TrialState state) implements Observer {
    @Override
    public Edge edge(boolean resuming) {
        long now = state.elapsed();
        return new Edge(new Sample(new Reading(driver.counters(), Map.of()), now), new Sample(Reading.EMPTY, now));
    }

    @Override
    public Sample machine() {
        return Sample.of(probe, state::elapsed);
    }
}
