package io.dbdyno.workloads.internal.tprocc;

import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Locale;

/** The work of PAYMENT, from the client. */
final class SqlPayment {
    private static final int DATA_LENGTH = 500;

    private final SqlSession session;
    private final SqlStep payWarehouse;
    private final SqlStep readWarehouse;
    private final SqlStep payDistrict;
    private final SqlStep readDistrict;
    private final SqlCustomers customers;
    private final SqlStep readData;
    private final SqlStep writeBalanceAndData;
    private final SqlStep writeBalance;
    private final SqlStep insertHistory;

    SqlPayment(SqlSession session) throws SQLException {
        this.session = session;
        Iterator<SqlStep> steps = session.prepare("payment");
        payWarehouse = steps.next();
        readWarehouse = steps.next();
        payDistrict = steps.next();
        readDistrict = steps.next();
        customers = new SqlCustomers(steps);
        readData = steps.next();
        writeBalanceAndData = steps.next();
        writeBalance = steps.next();
        insertHistory = steps.next();
    }

    void run(TproccUser user) throws SQLException {
        String now = session.clock.now();
        session.begin();
        payWarehouse.change(user.amount, user.warehouse);
        String warehouseName = readWarehouse.row(user.warehouse).text(0);
        payDistrict.change(user.amount, user.warehouse, user.district);
        String paidAt = warehouseName + " "
                + readDistrict.row(user.warehouse, user.district).text(0);

        int warehouse = user.customerWarehouse;
        int district = user.customerDistrict;
        SqlStep.Row customer = customers.find(user, warehouse, district);
        int id = customer.integer(0);
        // Added, where TPC-C subtracts. A Delivery in an empty district can have left it NULL.
        BigDecimal balance =
                customer.value(2) instanceof BigDecimal old ? old.add(BigDecimal.valueOf(user.amount)) : null;
        if (customer.text(1).equals("BC")) {
            String remark = id + " " + district + " " + warehouse + " " + user.district + " " + user.warehouse + " "
                    + String.format(Locale.US, "%,d.00", user.amount) + now + paidAt;
            String data = remark + readData.row(warehouse, district, id).text(0);
            String cut = data.substring(0, Math.min(data.length(), DATA_LENGTH - remark.length()));
            writeBalanceAndData.change(balance, cut, warehouse, district, id);
        } else {
            writeBalance.change(balance, warehouse, district, id);
        }
        insertHistory.change(warehouse, district, id, user.warehouse, user.district, now, user.amount, paidAt);
        session.commit();
    }
}
