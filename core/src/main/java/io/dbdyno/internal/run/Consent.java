package io.dbdyno.internal.run;

/** Permission for a step that is large or costs money. */
@FunctionalInterface
public interface Consent {
    Consent GIVEN = plan -> {};

    /** Shows what is about to happen. Returns if the user agrees, and throws a {@code DbdynoException} if not. */
    void require(String plan);

    /** Throws at once if nobody could be asked, so that the checks before the question are not waited for in vain. */
    default void requirePossible(String plan) {}
}
