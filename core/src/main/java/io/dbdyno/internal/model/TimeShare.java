package io.dbdyno.internal.model;

/**
 * One of the waits or statements on which the server spent the most time in a measurement window.
 *
 * @param seconds summed over all the server's threads, so it may exceed the window
 */
public record TimeShare(String name, long count, double seconds) {}
