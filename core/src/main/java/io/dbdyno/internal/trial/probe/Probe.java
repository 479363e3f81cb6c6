package io.dbdyno.internal.trial.probe;

import io.dbdyno.internal.model.Reading;

/** Something sampled beside a trial, once a second and at the window's edges, from one thread. */
@FunctionalInterface
public interface Probe {
    Reading read();
}
