package io.dbdyno.internal.model;

/**
 * The outcome of one consistency condition.
 *
 * @param name such as "condition 1"
 * @param detail what was tested and, if it failed, where and by how much
 */
public record Check(String name, boolean passed, String detail) {}
