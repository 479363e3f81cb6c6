package io.dbdyno.internal.engine.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.RowBuffer;
import io.dbdyno.internal.engine.RowSource;
import io.dbdyno.internal.engine.ServerDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.Collections;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;

/** Streams rows through LOAD DATA LOCAL, or sends many to an INSERT where that is refused. */
public final class MariadbBulkLoad implements BulkLoad {
    /**
     * The driver serves a local file only under the name in the statement, and only if it has no stream. No file can
     * have this name, so a server that asks a second time gets nothing.
     */
    private static final String NO_FILE = "/dev/null/dbdyno-rows";

    /** LOAD DATA LOCAL is not allowed: on older servers and proxies, on MySQL, and on MariaDB. */
    private static final Set<Integer> REFUSALS = Set.of(1148, 3948, 4166);

    /** The one warning that says nothing of the rows: the statement is unsafe for a statement-based binary log. */
    private static final int UNSAFE_FOR_BINLOG = 1592;

    /** Well under the smallest max_allowed_packet that servers have had as a default, 1 MB. */
    private static final int INSERT_BYTES = 256 * 1024;

    private final ServerDatabase database;
    private final Context context;
    private final LoadWatch watch;
    private final AtomicBoolean refused = new AtomicBoolean();

    private MariadbBulkLoad(ServerDatabase database, Context context) {
        this.database = database;
        this.context = context;
        this.watch = new LoadWatch(database);
    }

    public static BulkLoad open(ServerDatabase database, Context context) {
        MariadbBulkLoad load = new MariadbBulkLoad(database, context);
        if (!(database instanceof MariadbDatabase own)) {
            load.useInserts("it is not used on an application's own connections");
        } else if (own.url().options().getOrDefault("allowLocalInfile", "true").matches("(?i)false|0")) {
            load.useInserts("the URL does not allow it (allowLocalInfile)");
        }
        return load;
    }

    private void useInserts(String reason) {
        if (!refused.getAndSet(true)) {
            context.notice("Loading by INSERT. LOAD DATA LOCAL is faster, but " + reason + ".");
        }
    }

    /**
     * Leaves unique_checks and foreign_key_checks on. With both off, InnoDB locks an empty table for its first loader,
     * and the others wait.
     */
    @Override
    public Session open() throws SQLException {
        Connection connection =
                !refused.get() && database instanceof MariadbDatabase own ? own.connectForLoad() : database.connect();
        try (Statement statement = connection.createStatement()) {
            // Replaces modes that change how text is read, such as NO_BACKSLASH_ESCAPES and EMPTY_STRING_IS_NULL.
            statement.execute("SET SESSION sql_mode = 'STRICT_ALL_TABLES', sql_notes = 1");
            // Loaders of one table may queue for its AUTO-INC lock.
            statement.execute("SET SESSION innodb_lock_wait_timeout = 600");
            Runnable unwatch = watch.add(connection);
            connection.setAutoCommit(false);
            return new Loader(connection, unwatch);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    @Override
    public Optional<SQLException> fault() {
        return watch.fault();
    }

    private final class Loader implements Session {
        private final Connection connection;

        private final Runnable unwatch;

        Loader(Connection connection, Runnable unwatch) {
            this.connection = connection;
            this.unwatch = unwatch;
        }

        @Override
        public void load(Destination destination, RowSource rows) throws SQLException {
            try {
                if (wouldQueue(destination)) {
                    batches(destination, rows);
                } else if (refused.get() || !stream(destination, rows)) {
                    insert(destination, rows);
                }
                connection.commit();
            } catch (SQLException | RuntimeException e) {
                try {
                    connection.rollback();
                } catch (SQLException lost) {
                    e.addSuppressed(lost);
                }
                throw e;
            }
        }

        /** Except in lock mode 2, LOAD DATA holds a table's AUTO-INC lock to its end, and INSERT does not. */
        private boolean wouldQueue(Destination destination) throws SQLException {
            return destination.contended()
                    && database.engine().name().equals("mariadb")
                    && database instanceof MariadbDatabase
                    && Queries.value(
                                    connection,
                                    "SELECT @@innodb_autoinc_lock_mode = 1 AND @@character_set_database NOT RLIKE '^(ucs2|utf16|utf32)'")
                            .equals("1");
        }

        /** False if the server refuses, and then no row has been taken. */
        private boolean stream(Destination destination, RowSource rows) throws SQLException {
            RowStream stream = new RowStream(rows, destination.columns().size());
            // ASCII is also latin1, which the server parses a byte at a time and copies into latin1 columns as it is.
            String sql = "LOAD DATA LOCAL INFILE '" + NO_FILE + "' INTO TABLE " + quote(destination.table())
                    + " CHARACTER SET " + (destination.ascii() ? "latin1 " : "utf8mb4 ") + columns(destination);
            try (Statement statement = connection.createStatement()) {
                statement.unwrap(org.mariadb.jdbc.Statement.class).setLocalInfileInputStream(stream);
                long stored = statement.executeLargeUpdate(sql);
                verify(destination, statement, stream.finish(), stored);
                return true;
            } catch (SQLException e) {
                if (stream.started() || !REFUSALS.contains(e.getErrorCode())) {
                    throw e;
                }
                useInserts("the server does not allow it (local_infile)");
                return false;
            }
        }

        /** In the session's strict mode, a row that cannot be stored unchanged is an error. */
        private void batches(Destination destination, RowSource rows) throws SQLException {
            String marks =
                    String.join(", ", Collections.nCopies(destination.columns().size(), "?"));
            try (PreparedStatement insert = connection.prepareStatement("INSERT INTO " + quote(destination.table())
                    + " " + columns(destination) + " VALUES (" + marks + ")")) {
                RowBatches batches = new RowBatches(insert);
                for (boolean more = true; more; ) {
                    more = batches.send(rows);
                }
            }
        }

        private void insert(Destination destination, RowSource rows) throws SQLException {
            RowBuffer buffer =
                    new RowBuffer(RowBuffer.Form.TUPLES, destination.columns().size());
            String start = "INSERT INTO " + quote(destination.table()) + " " + columns(destination) + " VALUES ";
            try (Statement statement = connection.createStatement()) {
                statement.setEscapeProcessing(false);
                for (boolean more = true; more; ) {
                    long before = buffer.rows();
                    more = buffer.refill(rows, INSERT_BYTES);
                    if (buffer.size() > 0) {
                        long stored = statement.executeLargeUpdate(
                                start + new String(buffer.bytes(), 0, buffer.size(), UTF_8));
                        verify(destination, statement, buffer.rows() - before, stored);
                    }
                }
            }
        }

        @Override
        public Connection connection() {
            return connection;
        }

        @Override
        public void close() throws SQLException {
            unwatch.run();
            connection.close();
        }
    }

    /** LOAD DATA LOCAL skips duplicates and cuts long values with no more than a warning. */
    private static void verify(Destination destination, Statement statement, long sent, long stored)
            throws SQLException {
        SQLWarning warning = statement.getWarnings();
        while (warning != null && warning.getErrorCode() == UNSAFE_FOR_BINLOG) {
            warning = warning.getNextWarning();
        }
        if (warning != null || stored != sent) {
            throw new DbdynoException("The server stored " + stored + " of " + sent + " rows sent to "
                    + destination.table() + (warning == null ? "" : ", and warned: " + warning.getMessage())
                    + ".\nCheck that the table was empty, that nothing else writes to it, and that the values fit its"
                    + " columns. Then load again.");
        }
    }

    private String columns(Destination destination) {
        return destination.columns().stream().map(this::quote).collect(Collectors.joining(", ", "(", ")"));
    }

    private String quote(String identifier) {
        return database.engine().quote(identifier);
    }
}
