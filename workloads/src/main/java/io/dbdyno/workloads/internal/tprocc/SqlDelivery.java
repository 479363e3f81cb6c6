package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.SQLException;

/** The work of DELIVERY, from the client. */
final class SqlDelivery extends SqlTransaction {
    private final Query readOldest = steps.next();
    private final Query deleteNewOrder = steps.next();
    private final Query readCustomer = steps.next();
    private final Query setCarrier = steps.next();
    private final Query stampLines = steps.next();
    private final Query sumLines = steps.next();
    private final Query credit = steps.next();

    SqlDelivery(SqlSession session) throws SQLException {
        super(session, "delivery");
    }

    void run(TproccUser user) throws SQLException {
        String now = session.clock.now();
        int warehouse = user.warehouse;
        if (session.compat == Compat.V6_0) {
            session.begin();
        }
        // As in the procedure, a read that finds nothing leaves the value of the district before.
        Object order = null;
        Object customer = null;
        for (int district = 1; district <= 10; district++) {
            for (Query.Row oldest : readOldest.rows(warehouse, district)) {
                order = oldest.value(0);
            }
            deleteNewOrder.update(warehouse, district, order);
            for (Query.Row found : readCustomer.rows(warehouse, district, order)) {
                customer = found.value(0);
            }
            setCarrier.update(user.carrier, warehouse, district, order);
            stampLines.update(now, warehouse, district, order);
            credit.update(sumLines.row(warehouse, district, order).value(0), warehouse, district, customer);
            if (session.compat == Compat.V4_2 || district == 10) {
                session.commit();
            }
        }
    }
}
