package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.SQLException;

/** The reads of SLEV, from the client. */
final class SqlStockLevel extends SqlTransaction {
    private static final int RECENT_ORDERS = 20;

    private final Query readNextOrder = steps.next();
    private final Query countLow = steps.next();

    SqlStockLevel(SqlSession session) throws SQLException {
        super(session, "stock-level");
    }

    void send(TproccUser user) throws SQLException {
        int next = readNextOrder.row(user.warehouse, user.district).integer(0);
        countLow.row(user.warehouse, user.warehouse, user.district, next - RECENT_ORDERS, next, user.threshold);
    }
}
