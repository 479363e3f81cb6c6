package io.dbdyno.internal.target;

/**
 * How many trials a target can hold open at once.
 *
 * @param limit why it cannot hold two, as words that follow "because"
 */
public record Capacity(int trials, String limit) {}
