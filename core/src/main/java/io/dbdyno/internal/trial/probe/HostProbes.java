package io.dbdyno.internal.trial.probe;

import io.dbdyno.internal.model.Figures;
import java.util.Map;

/** Samples the machine that this process runs on. Optional, and found by {@code ServiceLoader}. */
public interface HostProbes {
    /** A probe of the {@code host.*} names in {@link Figures}. */
    Probe open();

    /** Facts about this machine that add to {@link Machine#facts} or improve on them, such as {@code host.memory}. */
    Map<String, String> describe();
}
