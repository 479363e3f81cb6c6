package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** A database whose sessions are freed of the settings that would falsify a benchmark. */
public abstract class SettledDatabase implements ServerDatabase {
    private volatile Map<String, String> setAside = Map.of();

    /** The URL's own settings for sessions, which stay. */
    protected String chosenSettings() {
        return "";
    }

    @Override
    public abstract Connection connectAsItIs() throws SQLException;

    @Override
    public final Connection connect() throws SQLException {
        return settled(connectAsItIs());
    }

    @Override
    public final Map<String, String> setAside() {
        return setAside;
    }

    protected final Connection settled(Connection connection) throws SQLException {
        try {
            setAside = engine().sessionSettings().settle(connection, chosenSettings());
            return connection;
        } catch (SQLException | RuntimeException e) {
            try (connection) {
                throw e;
            }
        }
    }
}
