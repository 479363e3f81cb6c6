package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.SQLException;
import java.util.Iterator;

/** The reads of SLEV, from the client. */
final class SqlStockLevel {
    private static final int RECENT_ORDERS = 20;

    private final Query readNextOrder;
    private final Query countLow;

    SqlStockLevel(SqlSession session) throws SQLException {
        Iterator<Query> steps = session.prepare("stock-level");
        readNextOrder = steps.next();
        countLow = steps.next();
    }

    void send(TproccUser user) throws SQLException {
        int next = readNextOrder.row(user.warehouse, user.district).integer(0);
        countLow.row(user.warehouse, user.warehouse, user.district, next - RECENT_ORDERS, next, user.threshold);
    }
}
