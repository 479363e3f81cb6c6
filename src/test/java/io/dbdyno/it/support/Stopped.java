package io.dbdyno.it.support;

import io.dbdyno.internal.trial.probe.Machine;
import java.nio.file.Path;

/** Tells a process that a signal has stopped, as the kernel reports it. */
public final class Stopped {
    private Stopped() {}

    public static boolean is(ProcessHandle process) {
        return Machine.text(Path.of("/proc", Long.toString(process.pid()), "status"))
                .contains("State:\tT");
    }
}
