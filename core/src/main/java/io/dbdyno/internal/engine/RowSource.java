package io.dbdyno.internal.engine;

/** Rows that are made as they are asked for, and read once. */
@FunctionalInterface
public interface RowSource {
    /** Writes the values of the next row, or writes nothing and returns false if there is none. */
    boolean next(RowWriter row);
}
