package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Optional;

/** The reads of OSTAT, from the client. */
final class SqlOrderStatus {
    private final SqlCustomers customers;
    private final Query readLastOrder;
    private final Query readLines;

    SqlOrderStatus(SqlSession session) throws SQLException {
        Iterator<Query> steps = session.prepare("order-status");
        customers = new SqlCustomers(steps);
        readLastOrder = steps.next();
        readLines = steps.next();
    }

    void send(TproccUser user) throws SQLException {
        int customer = customers.find(user, user.warehouse, user.district).integer(0);
        Optional<Query.Row> order = readLastOrder.find(user.warehouse, user.district, customer);
        // The procedure too looks for the lines of a customer who has no order.
        readLines.rows(
                user.warehouse,
                user.district,
                order.isEmpty() ? null : order.get().value(0));
    }
}
