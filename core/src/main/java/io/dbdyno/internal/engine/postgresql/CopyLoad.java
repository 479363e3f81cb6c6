package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.RowBuffer;
import io.dbdyno.internal.engine.RowSource;
import io.dbdyno.internal.engine.ServerDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/** Streams rows through COPY, which needs no privilege beyond INSERT. */
record CopyLoad(ServerDatabase database) implements BulkLoad {
    /** Small enough to stay in the CPU's cache. */
    private static final int REFILL_BYTES = 32 * 1024;

    @Override
    public BulkLoad.Session open() throws SQLException {
        Connection connection = database.connect();
        try {
            Queries.execute(connection, "SET statement_timeout = 0");
            // Loaders that check foreign keys would otherwise fail to serialize.
            connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
            connection.setAutoCommit(false);
            return new Loader(database.engine(), connection);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private record Loader(Engine engine, Connection connection) implements BulkLoad.Session {

        @Override
        public void load(Destination destination, RowSource rows) throws SQLException {
            CopyIn copy = null;
            try {
                copy = connection.unwrap(PGConnection.class).getCopyAPI().copyIn(statement(engine, destination));
                RowBuffer buffer = new RowBuffer(
                        RowBuffer.Form.LINES, destination.columns().size());
                for (boolean more = true; more; ) {
                    more = buffer.refill(rows, REFILL_BYTES);
                    copy.writeToCopy(buffer.bytes(), 0, buffer.size());
                }
                long stored = copy.endCopy();
                if (stored != buffer.rows()) {
                    throw new DbdynoException("The server stored " + stored + " of " + buffer.rows() + " rows sent to "
                            + destination.table() + ".\nRemove the trigger that skips rows, and load again.");
                }
                connection.commit();
            } catch (SQLException | RuntimeException e) {
                try {
                    if (copy != null && copy.isActive()) {
                        copy.cancelCopy();
                    }
                    connection.rollback();
                } catch (SQLException lost) {
                    e.addSuppressed(lost);
                }
                throw e;
            }
        }
    }

    private static String statement(Engine engine, Destination destination) {
        return "COPY " + engine.quote(destination.table())
                + destination.columns().stream().map(engine::quote).collect(Collectors.joining(", ", " (", ")"))
                + " FROM STDIN";
    }
}
