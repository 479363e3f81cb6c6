package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.SQLException;
import java.util.Optional;

/** The reads of OSTAT, from the client. */
final class SqlOrderStatus extends SqlTransaction {
    private final SqlCustomers customers = new SqlCustomers(steps);
    private final Query readLastOrder = steps.next();
    private final Query readLines = steps.next();

    SqlOrderStatus(SqlSession session) throws SQLException {
        super(session, "order-status");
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
