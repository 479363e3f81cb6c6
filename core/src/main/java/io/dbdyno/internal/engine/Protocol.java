package io.dbdyno.internal.engine;

import java.sql.PreparedStatement;
import java.sql.SQLException;

/** How a statement and its values reach the server, which can change the statement's plan. */
public enum Protocol {
    /** As for an application that leaves its driver's options alone. */
    DRIVER,
    /** Parsed and planned for its values each time. */
    TEXT,
    /** Prepared on the server from its first use. */
    PREPARED;

    /** One of the forms of {@code prepareStatement}. */
    public interface Preparing {
        PreparedStatement prepare(String sql) throws SQLException;
    }
}
