package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.engine.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;

/** How transactions reach the server. */
public enum CallMode {
    /** One prepared call, whose reply holds the outputs. */
    BINARY,
    /** HammerDB's round trips, through user variables. */
    TEXT;

    TproccCalls open(Engine engine, Connection connection, Clock clock) throws SQLException {
        return switch (this) {
            case BINARY -> new BinaryCalls(connection, clock);
            case TEXT -> new TextCalls(engine, connection, clock);
        };
    }

    double roundTrips(Transaction type) {
        return switch (this) {
            case BINARY -> 1;
            case TEXT -> TextCalls.roundTrips(type);
        };
    }
}
