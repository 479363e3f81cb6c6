package io.dbdyno.workloads.internal.tprocc;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.workload.Query;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Optional;

/** The work of NEWORD, from the client. */
final class SqlNewOrder {
    private final SqlSession session;
    private final Query readCustomer;
    private final Query lockDistrict;
    private final Query takeOrderId;
    private final Query readItem;
    private final Query readStock;
    private final Query writeStock;
    private final Query insertLine;
    private final Query insertOrder;
    private final Query insertNewOrder;

    SqlNewOrder(SqlSession session) throws SQLException {
        this.session = session;
        Iterator<Query> steps = session.prepare("new-order");
        readCustomer = steps.next();
        lockDistrict = steps.next();
        takeOrderId = steps.next();
        readItem = steps.next();
        readStock = steps.next();
        writeStock = steps.next();
        insertLine = steps.next();
        insertOrder = steps.next();
        insertNewOrder = steps.next();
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
