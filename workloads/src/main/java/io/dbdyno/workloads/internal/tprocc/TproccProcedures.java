package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;

/**
 * The five stored procedures. Their text parameters name the character set of the tables, because a parameter in a
 * wider one, taken from the database's default, would keep the index on last names from being used.
 */
public final class TproccProcedures {
    public static final List<String> NAMES = List.of("NEWORD", "PAYMENT", "DELIVERY", "SLEV", "OSTAT");

    /** A procedure is parsed in, and keeps, the mode of the session that creates it. */
    private static final String SQL_MODE = "STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION";

    private TproccProcedures() {}

    /** Creates all five with the comment, which is plain text. One that exists is an error, and is not replaced. */
    public static void create(Database database, Connection connection, String comment) throws SQLException {
        String literal = "'" + comment.replace("\\", "\\\\").replace("'", "''") + "'";
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("SET @callers_sql_mode = @@SESSION.sql_mode, SESSION sql_mode = '" + SQL_MODE + "'");
            try {
                for (String name : NAMES) {
                    String file = database.engine().name() + "/" + name.toLowerCase(Locale.ROOT) + ".sql";
                    statement.execute(
                            Resources.text(TproccProcedures.class, file).replace("${comment}", literal));
                }
            } finally {
                if (!connection.isClosed()) {
                    statement.execute("SET SESSION sql_mode = @callers_sql_mode");
                }
            }
        }
    }
}
