package io.dbdyno.it.tprocc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.model.Check;
import io.dbdyno.workloads.internal.tpcc.CustomerChoice;
import io.dbdyno.workloads.internal.tpcc.Delivery;
import io.dbdyno.workloads.internal.tpcc.NewOrder;
import io.dbdyno.workloads.internal.tpcc.OrderStatus;
import io.dbdyno.workloads.internal.tpcc.Payment;
import io.dbdyno.workloads.internal.tpcc.StockLevel;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The data and each transaction against the specification. Expected values are computed by other SQL. */
class TpccTransactionsIT {
    private Session look;
    private Session user;

    @BeforeEach
    void connect() throws Exception {
        look = TpccWarehouse.session();
        user = TpccWarehouse.session();
        user.connection().setAutoCommit(false);
    }

    @AfterEach
    void disconnect() throws SQLException {
        user.close();
        look.close();
    }

    @Test
    void thePopulationIsTheSpecifications() throws SQLException {
        assertThat(
                        look.value(
                                "SELECT COUNT(DISTINCT o_d_id, o_c_id) FROM orders WHERE o_id <= 3000 AND o_c_id BETWEEN 1 AND 3000"))
                .isEqualTo("30000");
        // A random permutation has one fixed point on average.
        assertThat(look.number("SELECT COUNT(*) FROM orders WHERE o_id = o_c_id"))
                .isLessThan(30);
        assertThat(
                        look.row(
                                "SELECT SUM(c_credit = 'BC'), SUM(c_credit = 'GC'), ROUND(MIN(c_discount), 2), ROUND(MAX(c_discount), 2), COUNT(DISTINCT c_discount) > 4900, ROUND(AVG(c_zip LIKE '0%11111'), 1), SUM(c_state RLIKE '^[A-Za-z]{2}$') FROM customer"))
                .containsExactly("3000", "27000", "0.00", "0.50", "1", "0.1", "30000");
        assertThat(look.row("SELECT SUM(i_data LIKE '%ORIGINAL%'), MIN(LENGTH(i_data)), MAX(LENGTH(i_data)) FROM item"))
                .containsExactly("10000", "26", "50");
        assertThat(look.row("SELECT SUM(s_data LIKE '%ORIGINAL%'), SUM(s_dist_07 RLIKE '^[A-Za-z]{24}$') FROM stock"))
                .containsExactly("10000", "100000");
        assertThat(look.value("SELECT MAX(ol_amount) FROM order_line WHERE ol_o_id <= 2100"))
                .isEqualTo("0.00");
        assertThat(
                        look.row(
                                "SELECT MIN(ol_amount) BETWEEN 0.01 AND 2, MAX(ol_amount) > 9998, ROUND(AVG(ol_amount), -2), ROUND(AVG(ol_amount % 1), 1) FROM order_line WHERE ol_o_id BETWEEN 2101 AND 3000"))
                .containsExactly("1", "1", "5000", "0.5");
        assertThat(look.row("SELECT MIN(d_tax) < 0.1, MAX(d_tax) <= 0.2, MAX(d_tax % 0.01) > 0 FROM district"))
                .containsOnly("1");
        // 255, 511 and 767, each plus the constant 157.
        assertThat(look.rows("SELECT c_last FROM customer GROUP BY c_last ORDER BY COUNT(*) DESC LIMIT 3"))
                .map(row -> row.get(0))
                .containsExactlyInAnyOrder("PRESOUGHTABLE", "ANTIANTIATION", "EINGABLEPRES");
    }

    @Test
    void anOrderKeepsStockAndShowsItsTotal() throws Exception {
        int item = (int)
                look.number(
                        "SELECT MIN(i_id) FROM item JOIN stock ON s_w_id = 1 AND s_i_id = i_id WHERE i_data LIKE '%ORIGINAL%' AND s_data LIKE '%ORIGINAL%' AND s_order_cnt = 0");
        int plain = (int) look.number("SELECT MIN(i_id) FROM item WHERE i_data NOT LIKE '%ORIGINAL%'");
        look.run("UPDATE stock SET s_quantity = 14 WHERE s_w_id = 1 AND s_i_id = " + item);
        NewOrder.Output shown = new NewOrder(user.connection())
                .run(new NewOrder.Input(
                        1,
                        3,
                        9,
                        List.of(
                                new NewOrder.Line(item, 1, 4),
                                new NewOrder.Line(plain, 1, 7),
                                new NewOrder.Line(item, 1, 1))));

        String lines =
                " FROM order_line JOIN item ON i_id = ol_i_id JOIN stock ON s_w_id = 1 AND s_i_id = i_id WHERE ol_w_id = 1 AND ol_d_id = 3 AND ol_o_id = "
                        + shown.heading().order();
        assertThat(shown.lines()).map(NewOrder.Priced::brand).containsExactly('B', 'G', 'B');
        assertThat(shown.lines().get(0).stock()).isEqualTo(10);
        assertThat(look.row(
                        "SELECT s_quantity, s_ytd, s_order_cnt, s_remote_cnt FROM stock WHERE s_w_id = 1 AND s_i_id = "
                                + item))
                .containsExactly("100", "5", "2", "0");
        assertThat(look.value("SELECT SUM(ol_amount = ol_quantity * i_price AND ol_dist_info = s_dist_03)" + lines))
                .isEqualTo("3");
        assertThat(shown.total())
                .contains(
                        new BigDecimal(
                                look.value(
                                        "SELECT ROUND((SELECT SUM(ol_amount)" + lines
                                                + ") * (1 - c_discount) * (1 + w_tax + d_tax), 2) FROM warehouse, district, customer WHERE d_id = 3 AND c_w_id = 1 AND c_d_id = 3 AND c_id = 9")));

        OrderStatus.Output status = new OrderStatus(user.connection()).run(new CustomerChoice(1, 3, 9, null));
        assertThat(status.order())
                .isEqualTo(new OrderStatus.Order(
                        shown.heading().order(), shown.heading().entered(), null));
        assertThat(status.lines()).map(OrderStatus.Line::quantity).containsExactly(4, 7, 1);
    }

    @Test
    void aRemoteLineIsCounted() throws Exception {
        look.run(
                "INSERT INTO stock (s_w_id, s_i_id, s_quantity, s_dist_01, s_ytd, s_order_cnt, s_remote_cnt, s_data) VALUES (2, 5, 50, 'far', 0, 0, 0, '')");
        int order = new NewOrder(user.connection())
                .run(new NewOrder.Input(1, 1, 1, List.of(new NewOrder.Line(5, 2, 3))))
                .heading()
                .order();
        List<String> stock = look.row("SELECT s_quantity, s_remote_cnt FROM stock WHERE s_w_id = 2");
        look.run(
                "DELETE FROM stock WHERE s_w_id = 2",
                "UPDATE stock SET s_ytd = s_ytd + 3, s_order_cnt = s_order_cnt + 1 WHERE s_w_id = 1 AND s_i_id = 5");

        assertThat(stock).containsExactly("47", "1");
        assertThat(look.value("SELECT o_all_local FROM orders WHERE o_w_id = 1 AND o_d_id = 1 AND o_id = " + order))
                .isEqualTo("0");
    }

    @Test
    void anUnusedItemRollsBackTheWorkBeforeItWithoutAnError() throws Exception {
        String state =
                "SELECT d_next_o_id, s_order_cnt FROM district, stock WHERE d_id = 1 AND s_w_id = 1 AND s_i_id = 8";
        List<String> before = look.row(state);
        NewOrder newOrder = new NewOrder(user.connection());
        NewOrder.Input input =
                new NewOrder.Input(1, 1, 1, List.of(new NewOrder.Line(8, 1, 3), new NewOrder.Line(100_001, 1, 3)));
        ToLongFunction<String> growth =
                user.growth(() -> assertThat(newOrder.run(input).total()).isEmpty());

        assertThat(growth.applyAsLong("Handler_update")).isEqualTo(2);
        assertThat(growth.applyAsLong("Handler_write")).isEqualTo(3);
        assertThat(growth.applyAsLong("Com_rollback")).isEqualTo(1);
        assertThat(look.row(state)).isEqualTo(before);
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "2, 1", "3, 2", "4, 2", "5, 3"})
    void byNameTakesTheMiddleNamesakeRoundedUp(int namesakes, int position) throws Exception {
        String district = " FROM customer WHERE c_w_id = 1 AND c_d_id = 6";
        String name =
                look.value("SELECT c_last" + district + " GROUP BY c_last HAVING COUNT(*) = " + namesakes + " LIMIT 1");
        long id = look.number("SELECT c_id" + district + " AND c_last = '" + name + "' ORDER BY c_first LIMIT 1 OFFSET "
                + (position - 1));
        CustomerChoice who = new CustomerChoice(1, 6, 0, name);

        assertThat(new OrderStatus(user.connection()).run(who).customer().id()).isEqualTo(id);
        assertThat(new Payment(user.connection())
                        .run(new Payment.Input(1, 2, who, BigDecimal.ONE))
                        .customer()
                        .id())
                .isEqualTo(id);
    }

    @Test
    void aPaymentWithBadCreditIsNotedInTheCustomersData() throws Exception {
        List<String> before = look.row(
                "SELECT c_id, c_data FROM customer WHERE c_w_id = 1 AND c_d_id = 4 AND c_credit = 'BC' AND c_payment_cnt = 1 AND c_balance = -10 AND LENGTH(c_data) > 490 LIMIT 1");
        int id = Integer.parseInt(before.get(0));
        Payment.Output shown = new Payment(user.connection())
                .run(new Payment.Input(1, 2, new CustomerChoice(1, 4, id, null), new BigDecimal("12.34")));

        String data = (id + " 4 1 2 1 12.34 " + before.get(1)).substring(0, 500);
        assertThat(look.row(
                        "SELECT c_balance, c_ytd_payment, c_payment_cnt, c_data FROM customer WHERE c_w_id = 1 AND c_d_id = 4 AND c_id = "
                                + id))
                .containsExactly("-22.34", "22.34", "2", data);
        assertThat(shown.balance()).isEqualTo("-22.34");
        assertThat(shown.data()).isEqualTo(data.substring(0, 200));
        assertThat(look.value("SELECT h_data FROM history WHERE h_c_d_id = 4 AND h_d_id = 2 AND h_c_id = " + id))
                .isEqualTo(
                        look.value("SELECT CONCAT(w_name, SPACE(4), d_name) FROM warehouse, district WHERE d_id = 2"));
    }

    @Test
    void aDeliveryTakesTheOldestOrdersAndSkipsAnEmptyDistrict() throws Exception {
        TpccChecksIT.emptyDistrict(look, 5);
        Map<Integer, Integer> oldest = new HashMap<>();
        look.rows("SELECT no_d_id, MIN(no_o_id) FROM new_order GROUP BY no_d_id")
                .forEach(row -> oldest.put(Integer.valueOf(row.get(0)), Integer.valueOf(row.get(1))));
        long count = look.number("SELECT SUM(c_delivery_cnt) FROM customer");

        assertThat(new Delivery(user.connection()).run(new Delivery.Input(1, 4)))
                .hasSize(9)
                .isEqualTo(oldest);
        assertThat(look.number("SELECT SUM(c_delivery_cnt) FROM customer")).isEqualTo(count + 9);
        assertThat(TpccWarehouse.check()).hasSize(12).allMatch(Check::passed);
    }

    @Test
    void stockLevelCountsTheLowItemsOfTwentyOrders() throws Exception {
        long next = look.number("SELECT d_next_o_id FROM district WHERE d_id = 9");
        long low = look.number(
                "SELECT COUNT(*) FROM stock WHERE s_quantity < 20 AND s_i_id IN (SELECT ol_i_id FROM order_line WHERE ol_w_id = 1 AND ol_d_id = 9 AND ol_o_id > "
                        + (next - 21) + ")");

        assertThat(new StockLevel(user.connection()).run(new StockLevel.Input(1, 9, 20)))
                .isPositive()
                .isEqualTo(low);
    }

    @ParameterizedTest
    @CsvSource({"new-order, 60", "payment, 100", "order-status, 100", "delivery, 1500", "stock-level, 800"})
    void noTransactionScansOrPreparesAndEachEndsOnce(String transaction, int mostReads) throws Exception {
        OneUser<?, ?> one =
                OneUser.of(TpccWarehouse.WORK.driver(TpccWarehouse.database(), look.connection(), 1, 1), user);
        ToLongFunction<String> growth = user.growth(() -> one.runOnly(transaction, 20));

        assertThat(Stream.of("key", "next", "prev")
                        .mapToLong(kind -> growth.applyAsLong("Handler_read_" + kind))
                        .sum())
                .isBetween(20L, 20L * mostReads);
        assertThat(growth.applyAsLong("Handler_read_rnd_next")).isLessThan(20 * 200);
        assertThat(growth.applyAsLong("Com_commit") + growth.applyAsLong("Com_rollback"))
                .isEqualTo(20);
        assertThat(growth.applyAsLong("Com_stmt_prepare")).isZero();
    }

    @Test
    void theDataOfTproccIsRefused() throws Exception {
        try (Session other = OneWarehouse.DEFAULT.session()) {
            assertThat(TpccWarehouse.WORK.data().problems(OneWarehouse.DEFAULT.database(), other.connection()))
                    .singleElement()
                    .asString()
                    .contains("no cents");
        }
    }
}
