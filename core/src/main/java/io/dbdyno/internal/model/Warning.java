package io.dbdyno.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A reason to doubt a result.
 *
 * @param code stable
 * @param message the measured figure, and what to do
 * @param variant absent if it concerns the whole experiment
 */
public record Warning(String code, String message, @Nullable String variant) {
    public static final String CLIENT_BOUND = "client-bound";
    public static final String CONNECTION_BOUND = "connection-bound";
    public static final String NO_ROWS = "no-rows";
}
