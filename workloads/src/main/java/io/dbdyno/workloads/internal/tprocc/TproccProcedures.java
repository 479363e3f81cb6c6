package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.engine.ServerDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** The five stored procedures. */
public final class TproccProcedures {
    public static final List<String> NAMES = List.of("NEWORD", "PAYMENT", "DELIVERY", "SLEV", "OSTAT");

    /** Ends a line that belongs to one version. */
    private static final Pattern ONLY = Pattern.compile("(?m)^(.*) -- only (\\S+)\\R");

    private TproccProcedures() {}

    /** Creates all five with the comment, which is plain text. One that exists is an error, and is not replaced. */
    public static void create(ServerDatabase database, Connection connection, Compat compat, String comment)
            throws SQLException {
        OrderEntryDialect.of(database.engine()).createProcedures(connection, compat, comment);
    }

    /** The CREATE statement of one, in one version. */
    static String text(OrderEntryDialect dialect, String name, Compat compat) {
        return ONLY.matcher(dialect.text(name.toLowerCase(Locale.ROOT) + ".sql"))
                .replaceAll(line -> line.group(2).equals(compat.version()) ? "$1\n" : "");
    }

    /** Whose procedures the database has. */
    static Compat found(ServerDatabase database) throws SQLException {
        try (Connection own = database.connect()) {
            return OrderEntryDialect.of(database.engine()).compatOfProcedures(own);
        }
    }
}
