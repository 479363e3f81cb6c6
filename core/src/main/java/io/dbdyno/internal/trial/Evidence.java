package io.dbdyno.internal.trial;

import io.dbdyno.internal.Services;
import io.dbdyno.internal.probe.Figures;
import io.dbdyno.internal.probe.HostProbes;
import io.dbdyno.internal.probe.Machine;
import io.dbdyno.internal.probe.Probe;
import io.dbdyno.internal.probe.ProcessProbe;
import io.dbdyno.internal.probe.Reading;
import io.dbdyno.internal.run.Passwords;
import io.dbdyno.internal.workload.Driver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Says what a trial ran on. The client's machine is called {@code host} only if the server is known to be on it. */
final class Evidence {
    private final List<HostProbes> hosts = Services.all(HostProbes.class);
    private final Site site;
    private final Map<String, String> server;
    private final String serverHost;

    Evidence(Site site, Connection connection) throws SQLException {
        this.site = site;
        this.server = new TreeMap<>(site.database().engine().describe(connection));
        this.serverHost = shared() ? "" : site.database().engine().hostName(connection);
    }

    /** The probes of this machine. */
    List<Probe> probes() {
        return Stream.concat(
                        Stream.of(new ProcessProbe(site.serverPid())),
                        hosts.stream().map(HostProbes::open).map(this::placed))
                .toList();
    }

    /** Facts that two results are compared on. */
    Map<String, String> environment(Driver<?, ?> driver) {
        Map<String, String> machine = machine();
        Map<String, String> facts = new TreeMap<>(server);
        facts.putAll(placed(machine));
        if (!shared()) {
            // Timings depend on both ends.
            facts.put(Machine.ID, Machine.id(machine.getOrDefault(Machine.ID, ""), serverHost));
            facts.put(Machine.NAME, serverHost);
        }
        facts.putAll(driver.describe());
        facts.putAll(site.environment());
        facts.put("jvm", System.getProperty("java.vm.name") + " " + Runtime.version());
        return facts;
    }

    /** The text files of the {@code evidence} folder, by name. */
    Map<String, String> files(Passwords passwords) {
        String prefix = shared() ? "host-" : "client-host-";
        Map<String, String> files = new TreeMap<>();
        Machine.evidence().forEach((name, text) -> files.put(prefix + name, text));
        files.put(prefix + "summary.txt", Machine.lines(placed(machine())));
        files.put("jvm.txt", passwords.redact(Machine.jvm()));
        files.put("server.txt", Machine.lines(server));
        return files;
    }

    private Map<String, String> machine() {
        Map<String, String> facts = new TreeMap<>(Machine.facts());
        hosts.forEach(host -> facts.putAll(host.describe()));
        return facts;
    }

    private boolean shared() {
        return site.serverPid().isPresent();
    }

    private Probe placed(Probe probe) {
        return () -> {
            Reading reading = probe.read();
            return new Reading(placed(reading.counters()), placed(reading.gauges()));
        };
    }

    private <T> Map<String, T> placed(Map<String, T> ofThisMachine) {
        if (shared()) {
            return ofThisMachine;
        }
        Map<String, T> renamed = new TreeMap<>();
        ofThisMachine.forEach((name, value) -> renamed.put(Figures.ofClientHost(name), value));
        return renamed;
    }
}
