package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.ConnectionLimit;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.ServerLimits;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What a PostgreSQL server would refuse. */
final class PostgresLimits implements ServerLimits {
    @Override
    public Optional<ConnectionLimit> connections(Connection connection) throws SQLException {
        List<String> tightest = PostgresEngine.rows(connection, "limits.sql").get(0);
        return Optional.of(new ConnectionLimit(
                tightest.get(0), tightest.get(1), Long.parseLong(tightest.get(2)), Long.parseLong(tightest.get(3))));
    }

    @Override
    public void requireWritable(Connection connection) throws SQLException {
        String otherwise = "or run a workload that only reads on data that is already there.";
        if (Queries.value(connection, "SELECT pg_is_in_recovery()::int").equals("1")) {
            throw new DbdynoException(
                    "The server is read-only (it is a standby, in_hot_standby=on), and this needs to write.\nUse the primary, "
                            + otherwise);
        }
        if (Queries.value(connection, "SHOW default_transaction_read_only").equals("on")) {
            throw new DbdynoException(
                    "The server is read-only (default_transaction_read_only=on), and this needs to write.\nTurn that setting off for the account, "
                            + otherwise);
        }
    }
}
