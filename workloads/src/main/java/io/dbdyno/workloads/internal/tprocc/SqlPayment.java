package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Locale;

/** The work of PAYMENT, from the client. */
final class SqlPayment extends SqlTransaction {
    private static final int DATA_LENGTH = 500;

    private final Query payWarehouse = steps.next();
    private final Query readWarehouse = steps.next();
    private final Query payDistrict = steps.next();
    private final Query readDistrict = steps.next();
    private final SqlCustomers customers = new SqlCustomers(steps);
    private final Query readData = steps.next();
    private final Query writeBalanceAndData = steps.next();
    private final Query writeBalance = steps.next();
    private final Query insertHistory = steps.next();

    SqlPayment(SqlSession session) throws SQLException {
        super(session, "payment");
    }

    void run(TproccUser user) throws SQLException {
        String now = session.clock.now();
        session.begin();
        payWarehouse.update(user.amount, user.warehouse);
        String warehouseName = readWarehouse.row(user.warehouse).text(0);
        payDistrict.update(user.amount, user.warehouse, user.district);
        String paidAt = warehouseName + " "
                + readDistrict.row(user.warehouse, user.district).text(0);

        int warehouse = user.customerWarehouse;
        int district = user.customerDistrict;
        Query.Row customer = customers.find(user, warehouse, district);
        int id = customer.integer(0);
        // Added, where TPC-C subtracts. A Delivery in an empty district can have left it NULL.
        BigDecimal balance =
                customer.value(2) instanceof BigDecimal old ? old.add(BigDecimal.valueOf(user.amount)) : null;
        if (customer.text(1).equals("BC")) {
            String remark = id + " " + district + " " + warehouse + " " + user.district + " " + user.warehouse + " "
                    + String.format(Locale.US, "%,d.00", user.amount) + now + paidAt;
            String data = remark + readData.row(warehouse, district, id).text(0);
            String cut = data.substring(0, Math.min(data.length(), DATA_LENGTH - remark.length()));
            writeBalanceAndData.update(balance, cut, warehouse, district, id);
        } else {
            writeBalance.update(balance, warehouse, district, id);
        }
        insertHistory.update(warehouse, district, id, user.warehouse, user.district, now, user.amount, paidAt);
        session.commit();
    }
}
