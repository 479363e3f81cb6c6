package io.dbdyno.internal.engine;

import java.sql.SQLException;
import java.util.List;

/** The fastest way that a server allows to fill its tables. Any thread may open a session. */
public interface BulkLoad {
    Session open() throws SQLException;

    /** One connection that loads, for one thread. */
    interface Session extends AutoCloseable {
        /**
         * Stores all the rows as one transaction, and fails unless the server took every one unchanged.
         *
         * @param columns in the order in which {@code rows} writes them
         */
        void load(String table, List<String> columns, RowSource rows) throws SQLException;

        /** Breaks off the load in progress. This alone may be called from another thread. */
        void abort();

        @Override
        void close() throws SQLException;
    }
}
