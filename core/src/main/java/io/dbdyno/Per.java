package io.dbdyno;

/** What a metric's sum is divided by. */
public enum Per {
    /** The measured time. */
    SECOND,
    /** The completed transactions, of every type. */
    TRANSACTION
}
