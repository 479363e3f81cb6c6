package io.dbdyno.internal.trial.probe;

import io.dbdyno.internal.Services;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The machine that this process runs on, under {@code host.*} names. */
public final class ThisMachine {
    private final List<HostProbes> hosts = Services.all(HostProbes.class);

    /**
     * What a machine is.
     *
     * @param facts those that two results are compared on
     * @param files the details behind them, by name
     */
    public record Description(Map<String, String> facts, Map<String, String> files) {}

    public Probe probe() {
        return Probe.of(hosts.stream().map(HostProbes::open).toList());
    }

    public Description describe() {
        Map<String, String> facts = new TreeMap<>(Machine.facts());
        hosts.forEach(host -> facts.putAll(host.describe()));
        return new Description(facts, Machine.evidence());
    }
}
