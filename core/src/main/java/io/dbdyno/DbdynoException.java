package io.dbdyno;

import org.jspecify.annotations.Nullable;

/** An experiment could not run. The message names the cause and the fix, and holds no secret. */
public class DbdynoException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /**
     * Creates a failure.
     *
     * @param message what was found, and on a second line what to do
     */
    public DbdynoException(String message) {
        super(message);
    }

    /**
     * Creates a failure that another one caused.
     *
     * @param message what was found, and on a second line what to do
     * @param cause the underlying failure
     */
    public DbdynoException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
