package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.workload.SqlScript;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The five stored procedures. Their text parameters name the character set of the tables, because a parameter in a
 * wider one, taken from the database's default, would keep the index on last names from being used.
 */
public final class TproccProcedures {
    public static final List<String> NAMES = List.of("NEWORD", "PAYMENT", "DELIVERY", "SLEV", "OSTAT");

    /** A procedure is parsed in, and keeps, the mode of the session that creates it. */
    private static final String SQL_MODE = "STRICT_TRANS_TABLES,ERROR_FOR_DIVISION_BY_ZERO,NO_ENGINE_SUBSTITUTION";

    /** Ends a line that belongs to one version. */
    private static final Pattern ONLY = Pattern.compile("(?m)^(.*) -- only (\\S+)\\R");

    private TproccProcedures() {}

    /** Creates all five with the comment, which is plain text. One that exists is an error, and is not replaced. */
    public static void create(Database database, Connection connection, Compat compat, String comment)
            throws SQLException {
        String literal = "'" + comment.replace("\\", "\\\\").replace("'", "''") + "'";
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute("SET @callers_sql_mode = @@SESSION.sql_mode, SESSION sql_mode = '" + SQL_MODE + "'");
            try {
                for (String name : NAMES) {
                    String file = database.engine().dialect() + "/" + name.toLowerCase(Locale.ROOT) + ".sql";
                    statement.execute(forVersion(Resources.text(TproccProcedures.class, file), compat)
                            .replace("${comment}", literal));
                }
            } finally {
                if (!connection.isClosed()) {
                    statement.execute("SET SESSION sql_mode = @callers_sql_mode");
                }
            }
        }
    }

    private static String forVersion(String sql, Compat compat) {
        return ONLY.matcher(sql).replaceAll(line -> line.group(2).equals(compat.version()) ? "$1\n" : "");
    }

    /** Whose procedures the database has, judged by what a call does: an account may run them without seeing their text. */
    static Compat found(Database database) throws SQLException {
        List<Long> commits = new ArrayList<>();
        // Its own connection, because the call may end a transaction or leave one open.
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            for (String sql : SqlScript.of(
                            TproccProcedures.class, database.engine().dialect() + "/compat-probe.sql")
                    .statements()) {
                if (statement.execute(sql)) {
                    try (ResultSet row = statement.getResultSet()) {
                        row.next();
                        commits.add(row.getLong(2));
                    }
                }
            }
        }
        return commits.get(0).equals(commits.get(1)) ? Compat.V4_2 : Compat.V6_0;
    }
}
