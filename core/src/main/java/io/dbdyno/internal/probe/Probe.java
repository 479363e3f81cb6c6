package io.dbdyno.internal.probe;

/** Something sampled beside a trial, once a second and at the window's edges, from one thread. */
@FunctionalInterface
public interface Probe {
    Reading read();
}
