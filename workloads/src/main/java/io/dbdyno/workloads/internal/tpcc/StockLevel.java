package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.workload.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;

/** Counts the items of a district's last twenty orders that are running low. */
public final class StockLevel extends TpccTransaction {
    public record Input(int warehouse, int district, int threshold) {}

    private final Query count = next();

    public StockLevel(Connection connection) throws SQLException {
        super(connection, "stock-level", Map.of());
    }

    public int run(Input in) throws SQLException {
        int low = count.one(row -> row.getInt(1), in.warehouse, in.district, in.threshold, in.warehouse, in.district);
        connection.commit();
        return low;
    }
}
