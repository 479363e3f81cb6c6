package io.dbdyno;

import org.jspecify.annotations.Nullable;

/** A setting, profile or other file is wrong. Nothing was changed. */
public final class BadInputException extends DbdynoException {
    private static final long serialVersionUID = 1;

    /**
     * Creates a refusal.
     *
     * @param message what was found, and on a second line what to do
     */
    public BadInputException(String message) {
        super(message);
    }

    /**
     * Creates a refusal that another failure caused.
     *
     * @param message what was found, and on a second line what to do
     * @param cause the underlying failure
     */
    public BadInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
