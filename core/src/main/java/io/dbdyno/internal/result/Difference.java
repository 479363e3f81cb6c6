package io.dbdyno.internal.result;

import org.jspecify.annotations.Nullable;

/**
 * Something that is not the same on the two sides of a comparison. A side's value is absent if it has none.
 *
 * @param name a profile key, a fact of the environment, or {@code server.} and an effective option
 * @param varied whether it was varied on purpose, or follows from what was
 */
public record Difference(
        String name, @Nullable String baseline, @Nullable String candidate, boolean varied) {}
