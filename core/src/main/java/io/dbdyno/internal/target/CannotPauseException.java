package io.dbdyno.internal.target;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Throwables;

/** A server's host would not stop it for another's turn, as a container engine without a freezer does not. */
public final class CannotPauseException extends DbdynoException {
    private static final long serialVersionUID = 1;

    private final String reason;

    public CannotPauseException(Exception cause) {
        super("Slices cannot be taken, because " + reason(cause) + ".\nRun whole trials, with --slice off.", cause);
        this.reason = reason(cause);
    }

    /** In words that follow "because". */
    public String reason() {
        return reason;
    }

    private static String reason(Exception cause) {
        return "a server cannot be paused (" + Throwables.firstLine(cause) + ")";
    }
}
