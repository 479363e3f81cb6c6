package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import io.dbdyno.internal.workload.SqlScript;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;

/** Sends each transaction as one CALL, prepared or as text, whose reply is a row of the outputs. */
final class PostgresCalls implements TproccCalls {
    @FunctionalInterface
    private interface Procedure {
        void call(Object... inputs) throws SQLException;
    }

    private final WallClock clock;
    private final Procedure newOrder;
    private final Procedure payment;
    private final Procedure delivery;
    private final Procedure stockLevel;
    private final Procedure orderStatus;

    PostgresCalls(OrderEntryDialect dialect, Connection connection, CallMode mode, Clock clock) throws SQLException {
        this.clock = new WallClock(clock);
        List<Procedure> all = new ArrayList<>();
        for (String sql : dialect.script("calls.sql").statements()) {
            all.add(mode == CallMode.TEXT ? asText(connection, sql) : prepared(connection, sql));
        }
        newOrder = all.get(0);
        payment = all.get(1);
        delivery = all.get(2);
        stockLevel = all.get(3);
        orderStatus = all.get(4);
    }

    private static Procedure asText(Connection connection, String sql) throws SQLException {
        Statement statement = connection.createStatement();
        statement.setEscapeProcessing(false);
        return new TextCall(statement, new SqlScript(List.of(sql)))::run;
    }

    private static Procedure prepared(Connection connection, String sql) throws SQLException {
        Query step = new Query(connection, sql.replace("'?'", "?"));
        return step.returnsRows() ? step::rows : step::update;
    }

    @Override
    public void send(TproccUser user) throws SQLException {
        int byName = user.byName ? 1 : 0;
        switch (user.type) {
            case NEW_ORDER ->
                newOrder.call(user.warehouse, user.warehouses, user.district, user.customer, user.lines, clock.now());
            case PAYMENT ->
                payment.call(
                        user.warehouse,
                        user.district,
                        user.customerWarehouse,
                        user.customerDistrict,
                        byName,
                        user.amount,
                        user.lastName,
                        user.customer,
                        clock.now());
            case DELIVERY -> delivery.call(user.warehouse, user.carrier, clock.now());
            case STOCK_LEVEL -> stockLevel.call(user.warehouse, user.district, user.threshold);
            case ORDER_STATUS -> orderStatus.call(user.warehouse, user.district, user.customer, byName, user.lastName);
        }
    }
}
