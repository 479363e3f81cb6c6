package io.dbdyno.cloud.internal.host;

import io.dbdyno.DbdynoException;

/** A host could not be reached, or the connection to it dropped. */
public final class HostLostException extends DbdynoException {
    private static final long serialVersionUID = 1;

    private final boolean refused;

    public HostLostException(String message, boolean refused) {
        super(message);
        this.refused = refused;
    }

    /** Whether the host answered, but its key or our login was not accepted. Trying again seldom helps then. */
    public boolean refused() {
        return refused;
    }
}
