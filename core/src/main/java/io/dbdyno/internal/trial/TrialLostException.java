package io.dbdyno.internal.trial;

/** The trial is gone with the process that ran it, and its target is ready to start it again. */
public final class TrialLostException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public TrialLostException(Throwable cause) {
        super(cause);
    }
}
