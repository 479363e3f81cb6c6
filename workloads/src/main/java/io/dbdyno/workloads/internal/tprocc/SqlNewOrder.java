package io.dbdyno.workloads.internal.tprocc;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.workload.Query;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.Optional;

/** The work of NEWORD, from the client. */
final class SqlNewOrder extends SqlTransaction {
    private final Query readCustomer = steps.next();
    private final Query lockDistrict = steps.next();
    private final Query takeOrderId = steps.next();
    private final Query readItem = steps.next();
    private final Query readStock = steps.next();
    private final Query writeStock = steps.next();
    private final Query insertLine = steps.next();
    private final Query insertOrder = steps.next();
    private final Query insertNewOrder = steps.next();

    SqlNewOrder(SqlSession session) throws SQLException {
        super(session, "new-order");
    }

    void run(TproccUser user) throws SQLException {
        OrderLines lines = requireNonNull(user.orderLines);
        Query.Row customer = readCustomer.row(user.warehouse, user.district, user.customer);
        session.begin();
        Query.Row district = lockDistrict.row(user.warehouse, user.district);
        takeOrderId.update(user.warehouse, user.district);
        int order = district.integer(0);
        if (session.compat == Compat.V4_2) {
            enter(user, order, false);
        }
        BigDecimal taxed = BigDecimal.ONE.add(customer.decimal(1)).add(district.decimal(1));
        BigDecimal factor = taxed.multiply(BigDecimal.ONE.subtract(customer.decimal(0)));
        for (int i = 0; i < user.lines; i++) {
            Optional<Query.Row> item = readItem.find(lines.items[i]);
            if (item.isEmpty()) {
                session.rollBack();
                return;
            }
            int ordered = lines.quantities[i];
            Query.Row stock = readStock.row(lines.suppliers[i], lines.items[i]);
            int left = stock.integer(0) - ordered;
            writeStock.update(left > 0 ? left : left + 91, lines.suppliers[i], lines.items[i]);
            BigDecimal amount = item.get()
                    .decimal(0)
                    .multiply(BigDecimal.valueOf(ordered))
                    .multiply(factor)
                    .setScale(2, RoundingMode.HALF_UP);
            insertLine.update(
                    user.warehouse,
                    user.district,
                    order,
                    i + 1,
                    lines.items[i],
                    lines.suppliers[i],
                    ordered,
                    amount,
                    stock.value(user.district));
        }
        if (session.compat == Compat.V6_0) {
            enter(user, order, lines.allLocal);
        }
        session.commit();
    }

    private void enter(TproccUser user, int order, boolean allLocal) throws SQLException {
        insertOrder.update(
                user.warehouse, user.district, order, user.customer, session.clock.now(), user.lines, allLocal ? 1 : 0);
        insertNewOrder.update(user.warehouse, user.district, order);
    }
}
