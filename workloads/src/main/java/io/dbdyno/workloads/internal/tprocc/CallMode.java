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
    TEXT,
    /** No procedures: the client sends each of their statements. */
    SQL;

    boolean usesProcedures() {
        return this != SQL;
    }

    TproccCalls open(Engine engine, Connection connection, Compat compat, Clock clock) throws SQLException {
        return switch (this) {
            case BINARY -> new BinaryCalls(connection, clock);
            case TEXT -> new TextCalls(engine, connection, clock);
            case SQL -> new SqlCalls(new SqlSession(engine, connection, compat, clock));
        };
    }

    double roundTrips(Transaction type, Compat compat) {
        return switch (this) {
            case BINARY -> 1;
            case TEXT -> TextCalls.roundTrips(type);
            case SQL -> SqlCalls.roundTrips(type, compat);
        };
    }
}
