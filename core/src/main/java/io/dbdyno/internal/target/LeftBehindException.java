package io.dbdyno.internal.target;

import io.dbdyno.DbdynoException;
import java.util.Optional;
import java.util.stream.Stream;

/** A target could not remove something that it created. Not even an interrupt may hide this. */
public final class LeftBehindException extends DbdynoException {
    private static final long serialVersionUID = 1;

    public LeftBehindException(String message) {
        super(message);
    }

    /** The failure itself, or one that it suppressed. */
    public static Optional<LeftBehindException> in(Throwable failure) {
        return failure instanceof LeftBehindException left
                ? Optional.of(left)
                : Stream.of(failure.getSuppressed())
                        .flatMap(other -> in(other).stream())
                        .findFirst();
    }
}
