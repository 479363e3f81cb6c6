package io.dbdyno.internal.trial;

/** Where a trial is. A transaction belongs to the phase in which it completes. */
enum Phase {
    RAMPUP,
    MEASURING,
    OVER
}
