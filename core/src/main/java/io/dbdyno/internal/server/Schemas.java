package io.dbdyno.internal.server;

import io.dbdyno.internal.engine.Database;
import java.util.Set;

/** The databases on a managed server. */
public interface Schemas {
    /** One that is always there, to log in to. */
    String system();

    /** Creates a database for a user's own tables, unless it is there: Unicode, unless the options choose otherwise. */
    void create(Database server, String name, ServerOptions options);

    /** Applies to the tables and procedures that are created from now on. */
    void setCharacterSet(Database database, String characterSet);

    /** Names all that the server holds, so that a server with anything added can be told from a new one. */
    Set<String> contents(Database server);
}
