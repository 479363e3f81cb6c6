package io.dbdyno.internal.trial.probe;

import io.dbdyno.internal.model.Reading;

/** The machine of a server that the load generator is not on. Every moment is one of that machine's {@code System.nanoTime}. */
public interface ServerMachine {
    ThisMachine.Description describe() throws InterruptedException;

    long now() throws InterruptedException;

    /** Says that a reading of about this moment will be asked for, and must be exact. */
    void expectEdge(long nanos) throws InterruptedException;

    /** The {@code host.*} figures and the server's CPU at a moment that has just passed. For one to come, they are those of now. */
    Answer at(long nanos) throws InterruptedException;

    /** A reading, and the moment of the answer. */
    record Answer(Reading reading, long now) {}
}
