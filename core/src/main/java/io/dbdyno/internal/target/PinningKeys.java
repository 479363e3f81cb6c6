package io.dbdyno.internal.target;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.key.WordList;
import io.dbdyno.internal.trial.cpu.CpuList;
import io.dbdyno.internal.trial.cpu.Taskset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The keys that say on which CPUs, and under what, server and client run. */
public final class PinningKeys {
    public static final Key<CpuList> SERVER_CPUS =
            cpus("target.server-cpus", "the server's CPUs, such as 0-3,8").changes(Aspect.PROCESS);
    public static final Key<CpuList> CLIENT_CPUS =
            cpus("target.client-cpus", "the client's CPUs during a trial").changes(Aspect.PROCESS);
    public static final Key<List<String>> WRAPPER = Key.<List<String>>of(
                    "target.wrapper",
                    "a command that runs the server, such as numactl --interleave=all; or none",
                    text -> text.equals("none") ? List.of() : WordList.split(text),
                    words -> words.isEmpty() ? "none" : WordList.join(words))
            .words()
            .changes(Aspect.PROCESS);
    public static final Key<String> ENV = Key.text("target.env", "environment variables of the server")
            .section()
            .changes(Aspect.PROCESS);

    private PinningKeys() {}

    public static CpuList cpus(Settings settings, Key<CpuList> key) {
        return settings.find(key).orElse(CpuList.UNPINNED);
    }

    public static Map<String, String> environment(Settings settings) {
        Map<String, String> environment = new TreeMap<>();
        settings.section(ENV).forEach((name, values) -> {
            if (!name.matches("[A-Za-z_]\\w*")
                    || values.size() != 1
                    || values.get(0).contains("\0")) {
                throw new BadInputException(
                        "target.env." + name
                                + " is not one variable with one value.\nWrite it like target.env.LD_PRELOAD=/path/to/library.so.");
            }
            environment.put(name, values.get(0));
        });
        return environment;
    }

    /** Refuses what cannot be had on this machine. */
    public static void requireHere(Settings settings) {
        environment(settings);
        for (Key<CpuList> key : List.of(SERVER_CPUS, CLIENT_CPUS)) {
            Taskset.require(key.name(), cpus(settings, key));
        }
    }

    private static Key<CpuList> cpus(String name, String help) {
        return Key.of(name, help, CpuList::parse, CpuList::toString).words();
    }
}
