package io.dbdyno.workloads.internal.tprocc;

/** How transactions reach the server. */
public enum CallMode {
    /** One prepared call, whose reply holds the outputs. */
    BINARY,
    /** HammerDB's round trips, as text. */
    TEXT,
    /** No procedures: the client sends each statement. */
    SQL;

    boolean usesProcedures() {
        return this != SQL;
    }
}
