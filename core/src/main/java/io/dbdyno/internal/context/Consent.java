package io.dbdyno.internal.context;

import io.dbdyno.BadInputException;

/** Permission for a step that is large or costs money. */
@FunctionalInterface
public interface Consent {
    Consent GIVEN = plan -> {};

    /** A program's: it agrees to what its settings ask for, and cannot be asked more. */
    Consent IMPLIED = new Consent() {
        @Override
        public void require(String plan) {}

        @Override
        public void requireExplicit(String plan) {
            throw new BadInputException(plan);
        }
    };

    /** Shows what is about to happen. Returns if the user agrees, and throws a {@code DbdynoException} if not. */
    void require(String plan);

    /** Throws at once if nobody could be asked, so that the checks before the question are not waited for in vain. */
    default void requirePossible(String plan) {}

    /** For what cannot be undone, where running a program is not consent enough. */
    default void requireExplicit(String plan) {
        require(plan);
    }
}
