package io.dbdyno.cli.internal.command;

import io.dbdyno.cli.internal.terminal.Signals;

/** Exit statuses. Scripts rely on them. */
final class Exit {
    static final int DONE = 0;
    static final int COULD_NOT_RUN = 1;
    static final int BAD_INPUT = 2;
    static final int INVALID = 3;
    static final int GATE_FAILED = 4;
    static final int INTERRUPTED = Signals.INTERRUPTED;

    private Exit() {}
}
