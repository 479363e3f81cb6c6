package io.dbdyno.internal.result;

/**
 * One of the waits or statements on which the server spent the most time in a measurement window.
 *
 * @param seconds summed over all the server's threads, so it may exceed the window
 */
public record Top(String name, long count, double seconds) {}
