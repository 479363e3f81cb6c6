package io.dbdyno.internal.target.jdbc;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.target.RunningDatabase;
import javax.sql.DataSource;

/** A server of the user's, which is up without us and stays up. */
record UnmanagedDatabase(String description, Endpoint endpoint, DataSource dataSource) implements RunningDatabase {
    @Override
    public boolean isManaged() {
        return false;
    }

    @Override
    public void close() {}
}
