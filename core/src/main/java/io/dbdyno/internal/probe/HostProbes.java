package io.dbdyno.internal.probe;

import java.util.Map;

/** Samples the machine that this process runs on. Optional, and found by {@code ServiceLoader}. */
public interface HostProbes {
    /** A probe of the {@code host.*} names in {@link Figures}. */
    Probe open();

    /** Facts about this machine that two results are compared on, such as {@code host.cpu} and {@code host.kernel}. */
    Map<String, String> describe();
}
