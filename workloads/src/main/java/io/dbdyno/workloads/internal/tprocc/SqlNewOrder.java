package io.dbdyno.workloads.internal.tprocc;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.Iterator;
import java.util.Optional;

/** The work of NEWORD, from the client. */
final class SqlNewOrder {
    private final SqlSession session;
    private final SqlStep readCustomer;
    private final SqlStep lockDistrict;
    private final SqlStep takeOrderId;
    private final SqlStep readItem;
    private final SqlStep readStock;
    private final SqlStep writeStock;
    private final SqlStep insertLine;
    private final SqlStep insertOrder;
    private final SqlStep insertNewOrder;

    SqlNewOrder(SqlSession session) throws SQLException {
        this.session = session;
        Iterator<SqlStep> steps = session.prepare("new-order");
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
        SqlStep.Row customer = readCustomer.row(user.warehouse, user.district, user.customer);
        session.begin();
        SqlStep.Row district = lockDistrict.row(user.warehouse, user.district);
        takeOrderId.change(user.warehouse, user.district);
        int order = district.integer(0);
        if (session.compat == Compat.V4_2) {
            enter(user, order, false);
        }
        BigDecimal taxed = BigDecimal.ONE.add(customer.decimal(1)).add(district.decimal(1));
        BigDecimal factor = taxed.multiply(BigDecimal.ONE.subtract(customer.decimal(0)));
        for (int i = 0; i < user.lines; i++) {
            Optional<SqlStep.Row> item = readItem.find(lines.items[i]);
            if (item.isEmpty()) {
                session.rollBack();
                return;
            }
            int ordered = lines.quantities[i];
            SqlStep.Row stock = readStock.row(lines.suppliers[i], lines.items[i]);
            int left = stock.integer(0) - ordered;
            writeStock.change(left > 0 ? left : left + 91, lines.suppliers[i], lines.items[i]);
            BigDecimal amount = item.get()
                    .decimal(0)
                    .multiply(BigDecimal.valueOf(ordered))
                    .multiply(factor)
                    .setScale(2, RoundingMode.HALF_UP);
            insertLine.change(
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
        insertOrder.change(
                user.warehouse, user.district, order, user.customer, session.clock.now(), user.lines, allLocal ? 1 : 0);
        insertNewOrder.change(user.warehouse, user.district, order);
    }
}
