package io.dbdyno.workloads.internal.tprocc;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;

/** Makes HammerDB's round trips: one presets the INOUT user variables, one calls, and one reads the outputs. */
final class TextCalls implements TproccCalls {
    private final WallClock clock;
    private final TextCall newOrder;
    private final TextCall payment;
    private final TextCall delivery;
    private final TextCall stockLevel;
    private final TextCall orderStatus;

    TextCalls(OrderEntryDialect dialect, Connection connection, Clock clock) throws SQLException {
        this.clock = new WallClock(clock);
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        newOrder = new TextCall(statement, dialect.script("text/new-order.sql"));
        payment = new TextCall(statement, dialect.script("text/payment.sql"));
        delivery = new TextCall(statement, dialect.script("text/delivery.sql"));
        stockLevel = new TextCall(statement, dialect.script("text/stock-level.sql"));
        orderStatus = new TextCall(statement, dialect.script("text/order-status.sql"));
    }

    static int roundTrips(Transaction type) {
        return switch (type) {
            case NEW_ORDER, PAYMENT, ORDER_STATUS -> 3;
            case STOCK_LEVEL -> 2;
            case DELIVERY -> 1;
        };
    }

    @Override
    public void send(TproccUser user) throws SQLException {
        int byName = user.byName ? 1 : 0;
        switch (user.type) {
            case NEW_ORDER ->
                newOrder.run(user.warehouse, user.warehouses, user.district, user.customer, user.lines, clock.now());
            case PAYMENT ->
                payment.run(
                        user.customer,
                        user.lastName,
                        user.warehouse,
                        user.district,
                        user.customerWarehouse,
                        user.customerDistrict,
                        byName,
                        user.amount,
                        clock.now());
            case DELIVERY -> delivery.run(user.warehouse, user.carrier, clock.now());
            case STOCK_LEVEL -> stockLevel.run(user.warehouse, user.district, user.threshold);
            case ORDER_STATUS -> orderStatus.run(user.customer, user.lastName, user.warehouse, user.district, byName);
        }
    }
}
