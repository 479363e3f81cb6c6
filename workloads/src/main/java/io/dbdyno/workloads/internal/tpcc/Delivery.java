package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.workload.Query;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Delivers the oldest waiting order of each district of a warehouse, in one transaction. Every read locks. */
public final class Delivery extends TpccTransaction {
    public record Input(int warehouse, int carrier) {}

    private record Bill(int district, int customer, BigDecimal amount) {
        Bill plus(Bill other) {
            return new Bill(district, customer, amount.add(other.amount));
        }
    }

    private final Query lockOldest = forAllDistricts();
    private final Query lockLines = forAllDistricts();
    private final Query deleteNewOrder = next();
    private final Query setCarrier = next();
    private final Query dateLines = next();
    private final Query charge = next();

    public Delivery(Connection connection) throws SQLException {
        super(connection, "delivery", Map.of());
    }

    private Query forAllDistricts() throws SQLException {
        return new Query(connection, repeated(sql.next(), TpccUser.DISTRICTS, " UNION ALL "));
    }

    /** Returns the order that was delivered in each district. A district with none waiting is left out. */
    public Map<Integer, Integer> run(Input in) throws SQLException {
        Map<Integer, Integer> orders = lockOldest(in.warehouse);
        Collection<Bill> bills = bills(in.warehouse, orders);
        deleteNewOrder.batch(orders.entrySet(), order -> new Object[] {in.warehouse, order.getKey(), order.getValue()});
        setCarrier.batch(
                orders.entrySet(), order -> new Object[] {in.carrier, in.warehouse, order.getKey(), order.getValue()});
        dateLines.batch(orders.entrySet(), order -> new Object[] {in.warehouse, order.getKey(), order.getValue()});
        charge.batch(bills, bill -> new Object[] {bill.amount, in.warehouse, bill.district, bill.customer});
        connection.commit();
        return orders;
    }

    private Map<Integer, Integer> lockOldest(int warehouse) throws SQLException {
        Object[] keys = new Object[2 * TpccUser.DISTRICTS];
        Arrays.setAll(keys, i -> i % 2 == 0 ? warehouse : i / 2 + 1);
        Map<Integer, Integer> orders = new TreeMap<>();
        lockOldest
                .all(row -> Map.entry(row.getInt(1), row.getInt(2)), keys)
                .forEach(order -> orders.put(order.getKey(), order.getValue()));
        return orders;
    }

    /** In the order of the districts, so that two Deliveries lock customers in the same order. */
    private Collection<Bill> bills(int warehouse, Map<Integer, Integer> orders) throws SQLException {
        @Nullable Object[] keys = new Object[3 * TpccUser.DISTRICTS];
        for (int i = 0; i < TpccUser.DISTRICTS; i++) {
            keys[3 * i] = warehouse;
            keys[3 * i + 1] = i + 1;
            keys[3 * i + 2] = orders.get(i + 1);
        }
        Map<Integer, Bill> bills = new TreeMap<>();
        lockLines
                .all(row -> new Bill(row.getInt(1), row.getInt(2), row.getBigDecimal(3)), keys)
                .forEach(line -> bills.merge(line.district, line, Bill::plus));
        if (bills.size() < orders.size()) {
            throw Query.missing(
                    "an order or its lines in warehouse " + warehouse + ", among (district=order) " + orders);
        }
        return bills.values();
    }
}
