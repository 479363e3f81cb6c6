package io.dbdyno.workloads.internal.tprocc;

import java.sql.SQLException;

/** Does the procedures' work from the client, statement for statement. */
final class SqlCalls implements TproccCalls {
    private final SqlSession session;
    private final SqlNewOrder newOrder;
    private final SqlPayment payment;
    private final SqlDelivery delivery;
    private final TproccCalls stockLevel;
    private final TproccCalls orderStatus;

    SqlCalls(SqlSession session) throws SQLException {
        this.session = session;
        newOrder = new SqlNewOrder(session);
        payment = new SqlPayment(session);
        delivery = new SqlDelivery(session);
        stockLevel = new SqlStockLevel(session)::send;
        orderStatus = new SqlOrderStatus(session)::send;
    }

    /** The mean over a transaction's inputs: 10 lines, 60% by name, and bad credit for half of the customers. */
    static double roundTrips(Transaction type, Compat compat) {
        boolean old = compat == Compat.V4_2;
        return switch (type) {
            // A doomed order lacks the rest of its last line, and any inserts that follow the lines.
            case NEW_ORDER -> 7 + 4 * 10 - (old ? 3 : 5) / 99.0;
            case PAYMENT -> 9 + 0.6 + 0.5;
            case DELIVERY -> 70 + (old ? 10 : 2);
            case STOCK_LEVEL -> 2 + (old ? 0 : 2);
            case ORDER_STATUS -> 3 + 0.6 + (old ? 0 : 2);
        };
    }

    @Override
    public void send(TproccUser user) throws SQLException {
        switch (user.type) {
            case NEW_ORDER -> newOrder.run(user);
            case PAYMENT -> payment.run(user);
            case DELIVERY -> delivery.run(user);
            case STOCK_LEVEL -> read(stockLevel, user);
            case ORDER_STATUS -> read(orderStatus, user);
        }
    }

    private void read(TproccCalls reads, TproccUser user) throws SQLException {
        if (session.compat == Compat.V4_2) {
            // The snapshot stays open until a later transaction begins or commits.
            reads.send(user);
        } else {
            session.begin();
            reads.send(user);
            session.commit();
        }
    }
}
