package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;

/** What a server would refuse, asked before anything is loaded. By default no limit is known. */
public interface ServerLimits {
    /** The tightest of the server's and the account's. */
    default Optional<ConnectionLimit> connections(Connection connection) throws SQLException {
        return Optional.empty();
    }

    default Optional<StatementLimit> preparedStatements(Connection connection) throws SQLException {
        return Optional.empty();
    }

    /** Refuses, naming the setting, if the server is not to be written to or could not take a load. */
    default void requireWritable(Connection connection) throws SQLException {}

    /** The setting by which the server refuses a table that has no primary key. */
    default Optional<String> demandForPrimaryKeys(Connection connection) throws SQLException {
        return Optional.empty();
    }
}
