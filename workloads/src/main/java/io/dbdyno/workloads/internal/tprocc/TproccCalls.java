package io.dbdyno.workloads.internal.tprocc;

import java.sql.SQLException;

/** One connection's way of sending the five transactions. */
interface TproccCalls {
    /** Runs the user's current transaction to its end. */
    void send(TproccUser user) throws SQLException;
}
