package io.dbdyno.it.tprocc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.workload.SqlScript;
import io.dbdyno.workloads.internal.tprocc.Compat;
import io.dbdyno.workloads.internal.tprocc.TproccProcedures;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Each procedure's effects and outputs on the rows of {@code small.sql}. The tests touch different districts. */
class TproccProceduresIT {
    private static final String NOW = "2024-05-06 07:08:09";
    private static final String COMMENT = "it's {ours} \\ $1";
    private static final String PAYMENT_OUTPUTS =
            IntStream.rangeClosed(9, 32).mapToObj(n -> "@p" + n).collect(Collectors.joining(", "));

    private static ServerDatabase database;

    @BeforeAll
    static void createInAnAwkwardSession() throws SQLException {
        database = OneWarehouse.DEFAULT.emptyDatabase();
        try (Session session = new Session(database.connect())) {
            OneWarehouse.DEFAULT.work().data().create(database, session.connection(), "test");
            SqlScript.of(TproccProceduresIT.class, "small.sql").run(session.connection());
            for (String name : TproccProcedures.NAMES) {
                session.run("DROP PROCEDURE " + name);
            }
            session.run("SET sql_mode = 'ORACLE,NO_BACKSLASH_ESCAPES,EMPTY_STRING_IS_NULL'");
            TproccProcedures.create(database, session.connection(), Compat.V6_0, COMMENT);
            assertThat(session.value("SELECT @@sql_mode")).contains("ORACLE");
        }
    }

    @Test
    void proceduresCarryTheCommentAndHammerDbsParameterCounts() throws SQLException {
        try (Session session = new Session(database.connect())) {
            assertThat(
                            session.rows(
                                    "SELECT routine_comment FROM information_schema.routines WHERE routine_schema = DATABASE()"))
                    .isEqualTo(Collections.nCopies(5, List.of(COMMENT)));
            assertThat(session.rows("SELECT CONCAT(specific_name, ' ', COUNT(*)) FROM information_schema.parameters"
                            + " WHERE specific_schema = DATABASE() GROUP BY specific_name"))
                    .map(row -> row.get(0))
                    .containsExactlyInAnyOrder("NEWORD 12", "PAYMENT 33", "OSTAT 11", "DELIVERY 3", "SLEV 4");
        }
    }

    @Test
    void newOrderWritesTheOrderAndOneIn99RollsBackSilently() throws Exception {
        try (Session session = new Session(database.connect())) {
            session.seedServer();
            String call = "CALL NEWORD(1, 1, 3, 2, 15, @discount, @last, @credit, @d_tax, @w_tax, @id, '" + NOW + "')";
            String added = " WHERE ol_w_id = 1 AND ol_d_id = 3 AND ol_o_id > 30";
            session.run(call);

            assertThat(session.row("SELECT @discount, @last, @credit, @d_tax, @w_tax, @id"))
                    .map(value -> value.replaceFirst("(\\.\\d+?)0+$", "$1"))
                    .containsExactly("0.25", "ABLE", "GC", "0.15", "0.1", "31");
            assertThat(
                            session.row(
                                    "SELECT o_c_id, o_carrier_id, o_ol_cnt, o_entry_d FROM orders WHERE o_d_id = 3 AND o_id = 31"))
                    .containsExactly("2", "NULL", "15", NOW);
            List<List<String>> lines =
                    session.rows("SELECT ol_quantity, ol_amount, s_quantity, ol_dist_info, ol_delivery_d,"
                            + " s_ytd + s_order_cnt FROM order_line JOIN stock ON s_w_id = 1 AND s_i_id = ol_i_id"
                            + added);
            assertThat(lines).hasSize(15).allSatisfy(line -> {
                int ordered = Integer.parseInt(line.get(0));
                // 10.00 x (1 + 0.10 + 0.15) x (1 - 0.25) = 9.375 for each.
                assertThat(Long.parseLong(line.get(1))).isEqualTo(Math.round(ordered * 9.375));
                assertThat(Integer.parseInt(line.get(2))).isEqualTo(ordered < 8 ? 8 - ordered : 99 - ordered);
                assertThat(line).endsWith("third", "NULL", "0");
            });

            long rollbacks = session.growth(
                            () -> session.run(Collections.nCopies(799, call).toArray(String[]::new)))
                    .applyAsLong("Com_rollback");

            assertThat(rollbacks).isBetween(1L, 17L);
            long kept = 800 - rollbacks;
            assertThat(session.number("SELECT d_next_o_id FROM district WHERE d_id = 3"))
                    .isEqualTo(31 + kept);
            assertThat(session.number("SELECT COUNT(*) FROM new_order WHERE no_d_id = 3 AND no_o_id > 30"))
                    .isEqualTo(kept);
            assertThat(session.row(
                            "SELECT COUNT(*), MIN(ol_quantity), MAX(ol_quantity), MAX(ol_supply_w_id) FROM order_line"
                                    + added))
                    .containsExactly(Long.toString(15 * kept), "1", "10", "1");
            // 1 - 0.99^15 = 14% of orders draw a remote line, and lose the flag although the supplier stays home.
            assertThat(session.number("SELECT COUNT(*) FROM orders WHERE o_d_id = 3 AND o_all_local = 0"))
                    .isBetween(80L, 142L);
        }
    }

    @Test
    void aRemoteLineIsSuppliedByAnotherWarehouse() throws Exception {
        try (Session session = new Session(database.connect())) {
            session.seedServer();
            // Warehouse 2 has no stock, so exactly the orders that turn to it find no row and roll back.
            String call = "CALL NEWORD(1, 2, 4, 2, 15, @a, @b, @c, @d, @e, @id, '" + NOW + "')";
            long rollbacks = session.growth(
                            () -> session.run(Collections.nCopies(200, call).toArray(String[]::new)))
                    .applyAsLong("Com_rollback");

            assertThat(rollbacks).isBetween(15L, 45L);
            assertThat(session.number("SELECT COUNT(*) FROM orders WHERE o_d_id = 4 AND o_all_local = 0"))
                    .isZero();
        }
    }

    @Test
    void paymentByNameTakesTheOnePastTheMiddleAndAddsToTheBalance() throws SQLException {
        try (Session session = new Session(database.connect())) {
            long ytd = session.number("SELECT FLOOR(w_ytd) FROM warehouse WHERE w_id = 1");
            session.run(
                    "SET @id = 1, @last = 'ABLE'",
                    "CALL PAYMENT(1, 5, 2, 6, @id, 1, 25, @last, " + PAYMENT_OUTPUTS + ", '" + NOW + "')");

            assertThat(String.join("|", session.row("SELECT @id, @last, " + PAYMENT_OUTPUTS))
                            .replaceAll("(\\.\\d\\d)0+", "$1"))
                    .isEqualTo(
                            "2|ABLE|w1|w2|wcity|WS|111111111|d1|d2|dcity|DS|311111111|first7|OE|c1|c2|ccity|CS|411111111"
                                    + "|0123456789012345|2020-01-01 00:00:00|GC|50000.00|0.25|15.00|NULL");
            assertThat(session.row("SELECT c_balance, c_ytd_payment, c_payment_cnt, LENGTH(c_data) FROM customer"
                            + " WHERE c_w_id = 2 AND c_d_id = 6 AND c_id = 2"))
                    .containsExactly("15.00", "10.00", "1", "480");
            assertThat(session.number("SELECT FLOOR(w_ytd) FROM warehouse WHERE w_id = 1"))
                    .isEqualTo(ytd + 25);
            assertThat(session.value("SELECT d_ytd FROM district WHERE d_id = 5"))
                    .isEqualTo("125.00");
            assertThat(session.row("SELECT * FROM history WHERE h_d_id = 5"))
                    .containsExactly("2", "6", "2", "5", "1", NOW, "25.00", "North D5");
        }
    }

    @Test
    void paymentOnBadCreditPrefixesTheDataAndReturnsTheOld() throws SQLException {
        try (Session session = new Session(database.connect())) {
            session.run(
                    "SET @id = 6, @last = ''",
                    "CALL PAYMENT(1, 7, 2, 8, @id, 0, 1234, @last, " + PAYMENT_OUTPUTS + ", '" + NOW + "')");

            String prefix = "6 8 2 7 1 1,234.00" + NOW + "North D7";
            assertThat(session.row("SELECT @last, @p28, @p32")).containsExactly("BAR", "BC", "x".repeat(480));
            assertThat(session.row(
                            "SELECT c_balance, c_data FROM customer WHERE c_w_id = 2 AND c_d_id = 8 AND c_id = 6"))
                    .containsExactly("1224.00", prefix + "x".repeat(500 - 2 * prefix.length()));
        }
    }

    @Test
    void orderStatusFindsTheCustomersNewestOrderOrNone() throws SQLException {
        try (Session session = new Session(database.connect())) {
            String outputs = "@last, @first, @middle, @balance, @order, @entered, @carrier";
            String read = "SELECT @id, @last, @first, @middle, FLOOR(@balance), @order, @entered, @carrier";

            session.run("SET @id = 1, @last = 'ABLE'", "CALL OSTAT(1, 9, @id, 1, " + outputs + ")");
            assertThat(session.row(read))
                    .containsExactly("2", "ABLE", "first7", "OE", "-10", "26", "2020-01-02 00:00:00", "4");

            session.run("SET @id = 6, @last = ''", "CALL OSTAT(1, 9, @id, 0, " + outputs + ")");
            assertThat(session.row(read)).containsExactly("6", "BAR", "first3", "OE", "-10", "NULL", "NULL", "NULL");

            session.run("SET @id = 1", "CALL OSTAT(1, 9, @id, 1, " + outputs + ")");
            assertThat(session.value("SELECT @id"))
                    .as("the only one of its name")
                    .isEqualTo("6");
        }
    }

    @Test
    void deliveryTakesEachOldestOrderAndAnEmptyDistrictReusesTheLastId() throws SQLException {
        try (Session session = new Session(database.connect())) {
            session.run("DELETE FROM new_order WHERE no_d_id = 10", "CALL DELIVERY(1, 7, '" + NOW + "')");

            assertThat(session.row("SELECT COUNT(*), MIN(no_o_id) FROM new_order WHERE no_o_id <= 30"))
                    .containsExactly("9", "30");
            assertThat(session.row("SELECT COUNT(*), MAX(o_id) FROM orders WHERE o_carrier_id = 7"))
                    .containsExactly("10", "29");
            assertThat(session.row("SELECT COUNT(*), MAX(ol_o_id) FROM order_line WHERE ol_delivery_d = '" + NOW + "'"))
                    .containsExactly("20", "29");
            // Order 29 is customer 5's, and comes to 87.
            assertThat(
                            session.rows(
                                    "SELECT c_id, c_balance, c_delivery_cnt FROM customer WHERE c_w_id = 1 AND c_balance <> -10"))
                    .isEqualTo(Collections.nCopies(10, List.of("5", "77.00", "0")));
        }
    }

    @Test
    void stockLevelCountsDistinctLowItemsOfTheLastTwentyOrders() throws SQLException {
        try (Session session = new Session(database.connect())) {
            session.run(
                    "UPDATE stock SET s_quantity = s_i_id WHERE s_w_id = 1 AND s_i_id <= 30",
                    "CALL SLEV(1, 1, 15, @low)",
                    "CALL SLEV(1, 1, 99, @all)",
                    "CALL SLEV(1, 11, 15, @none)");

            // Orders 11 to 30 count, and of their items 11 to 14 are below 15.
            assertThat(session.row("SELECT @low, @all, @none")).containsExactly("4", "20", "NULL");
        }
    }
}
