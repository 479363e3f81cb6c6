package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.workload.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** Counts the items of a district's last twenty orders that are running low. */
public final class StockLevel {
    public record Input(int warehouse, int district, int threshold) {}

    private final Connection connection;
    private final Query count;

    public StockLevel(Connection connection) throws SQLException {
        this.connection = connection;
        count = new Query(connection, TpccSql.script("stock-level", Map.of()).next());
    }

    public int run(Input in) throws SQLException {
        int low = count.one(row -> row.getInt(1), in.warehouse, in.district, in.threshold, in.warehouse, in.district);
        connection.commit();
        return low;
    }
}
