package io.dbdyno.internal.engine;

import io.dbdyno.DbdynoException;
import java.sql.Connection;
import java.sql.SQLException;

/** One database on a running server. It holds no connection of its own. */
public interface Database {
    Engine engine();

    /** The database's name, unquoted. */
    String name();

    /** Host and port or socket, and name, for messages. */
    String describe();

    /** A new connection, in autocommit, with this database selected. It serves the server no local file. */
    Connection connect() throws SQLException;

    /** A failure to connect or to query, as its cause and its fix. */
    DbdynoException explain(SQLException error);
}
