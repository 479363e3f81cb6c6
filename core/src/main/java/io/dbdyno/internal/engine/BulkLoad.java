package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** The fastest way that a server allows to fill its tables. Any thread may open a session. */
public interface BulkLoad {
    Session open() throws SQLException;

    /** Why a loader that stands still will never go on, if the server tells. */
    default Optional<SQLException> fault() {
        return Optional.empty();
    }

    /**
     * Where rows go.
     *
     * @param columns in the order in which the rows are written
     * @param ascii a promise that all the text is ASCII, which can save the server converting it
     * @param contended whether it has a generated key, and several loaders write to it at once
     */
    record Destination(String table, List<String> columns, boolean ascii, boolean contended) {
        public Destination(String table, List<String> columns, boolean ascii) {
            this(table, columns, ascii, false);
        }
    }

    /** One connection that loads, for one thread. */
    interface Session extends AutoCloseable {
        /** Stores all the rows as one transaction, and fails unless the server took every one unchanged. */
        void load(Destination destination, RowSource rows) throws SQLException;

        Connection connection();

        /** Breaks off the load in progress. This alone may be called from another thread. */
        default void abort() {
            try {
                connection().abort(Runnable::run);
            } catch (SQLException e) {
                // The loader then stops when its chunk ends.
            }
        }

        @Override
        default void close() throws SQLException {
            connection().close();
        }
    }
}
