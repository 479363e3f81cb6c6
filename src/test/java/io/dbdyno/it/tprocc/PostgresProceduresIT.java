package io.dbdyno.it.tprocc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.SqlScript;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each PL/pgSQL procedure's effects, against values worked out from small-postgresql.sql. */
class PostgresProceduresIT {
    private static final String NOW = "2024-05-06 07:08:09";
    private static ServerDatabase database;

    @AutoClose
    private static Session session;

    @BeforeAll
    static void fill() throws Exception {
        database = PostgresOrderEntryIT.emptyDatabase();
        session = new Session(database.connect());
        PostgresOrderEntryIT.work("tprocc", 2, Settings.EMPTY).data().create(database, session.connection(), "test");
        SqlScript.of(PostgresProceduresIT.class, "small-postgresql.sql").run(session.connection());
    }

    @AfterEach
    void undo() throws SQLException {
        session.run("ROLLBACK");
    }

    private static List<String> pay(int customer, String name) throws SQLException {
        return session.row("CALL payment(1, 3, 2, 7, %d, 1234.5, '0', '%s', %d, %s'%s')"
                .formatted(name.isEmpty() ? 0 : 1, name, customer, "NULL, ".repeat(23), NOW));
    }

    @Test
    void aPaymentIsBookedEverywhereAndComesOffTheBalance() throws Exception {
        session.run("BEGIN");
        assertThat(String.join("|", pay(2, "")))
                .isEqualTo(
                        "GC|ABLE|2|w1|w2|wcity|WS|111111111|d1|d2|dcity|DS|311111111|first7|OE|c1|c2|ccity|CS|411111111"
                                + "|0123456789012345|2020-01-01 00:00:00|50000.00|0.2500|-1244.50|NULL");
        assertThat(session.rows("SELECT w_ytd FROM warehouse ORDER BY w_id"))
                .containsExactly(List.of("2234.50"), List.of("1000.00"));
        assertThat(session.row("SELECT d_id, d_ytd FROM district WHERE d_ytd <> 100"))
                .containsExactly("3", "1334.50");
        assertThat(session.row("SELECT c_w_id, c_d_id, c_id, c_balance, c_data FROM customer WHERE c_balance <> -10"))
                .containsExactly("2", "7", "2", "-1244.50", "x".repeat(480));
        assertThat(session.row(
                        "SELECT h_c_w_id, h_c_d_id, h_c_id, h_w_id, h_d_id, h_date, h_amount, h_data FROM history"))
                .containsExactly("2", "7", "2", "1", "3", NOW, "1234.50", "North D3");

        pay(6, "");
        assertThat(session.value("SELECT c_data FROM customer WHERE c_data NOT LIKE 'x%'"))
                .isEqualTo(("6 7 2 3 1 1,234.50" + NOW + "North D3" + "x".repeat(480)).substring(0, 500));
    }

    @ParameterizedTest
    @CsvSource({"BAR, 6", "PRI, 8", "ABLE, 3"})
    void aNameStandsForItsMiddleBearerEvenIfThereIsOnlyOne(String name, String customer) throws Exception {
        session.run("BEGIN");
        assertThat(pay(1, name).get(2)).isEqualTo(customer);
        assertThat(session.row("SELECT c_id, c_balance FROM customer WHERE c_balance <> -10"))
                .containsExactly(customer, "-1244.50");
        assertThat(status(1, 1, name).get(0)).isEqualTo(customer);
    }

    private static List<String> status(int customer, int byName, String name) throws SQLException {
        return session.row(
                "CALL ostat(1, 5, %d, %d, '%s', %s'')".formatted(customer, byName, name, "NULL, ".repeat(6)));
    }

    @Test
    void orderStatusShowsTheNewestOrderWithItsLines() throws Exception {
        assertThat(status(4, 0, ""))
                .containsExactly(
                        "4",
                        "ABLE",
                        "first5",
                        "OE",
                        "-10.00",
                        "28",
                        "2020-01-02 00:00:00",
                        "4",
                        "28,1,5,28.00,2020-01-02 00:00:00;28,1,5,56.00,2020-01-02 00:00:00");
        assertThat(status(7, 0, "").subList(5, 9)).containsOnly("NULL");
    }

    @Test
    void stockLevelCountsEachLowItemOfTheLastTwentyOrdersOnce() throws Exception {
        // Orders 11 to 30 name items 11 to 30, of which 11 to 17 hold fewer than 18.
        assertThat(session.value("CALL slev(1, 2, 18, NULL)")).isEqualTo("7");
    }

    @Test
    void deliveryTakesTheOldestOrdersAndSkipsEmptyDistricts() throws Exception {
        String credited =
                "SELECT c_w_id, c_id, c_balance, COUNT(*), bool_or(c_d_id = 4) FROM customer WHERE c_balance <> -10 GROUP BY 1, 2, 3 ORDER BY 3";
        session.run("BEGIN", "CALL delivery(1, 9, '" + NOW + "')");
        assertThat(session.row(credited)).containsExactly("1", "5", "77.00", "9", "f");
        assertThat(session.row("SELECT no_o_id, COUNT(*) FROM new_order GROUP BY 1"))
                .containsExactly("30", "9");
        assertThat(session.row("SELECT o_id, COUNT(*) FROM orders WHERE o_carrier_id = 9 GROUP BY 1"))
                .containsExactly("29", "9");
        assertThat(session.row(
                        "SELECT ol_o_id, COUNT(*) FROM order_line WHERE ol_delivery_d = '" + NOW + "' GROUP BY 1"))
                .containsExactly("29", "18");

        session.run("CALL delivery(1, 9, '" + NOW + "')", "CALL delivery(1, 9, '" + NOW + "')");
        assertThat(session.rows(credited))
                .containsExactly(List.of("1", "5", "77.00", "9", "f"), List.of("1", "1", "80.00", "9", "f"));
    }

    /** It commits, so it has a database of its own. 100 lines an order make an item come twice now and then. */
    @Test
    void newOrderPricesItsLinesRefillsStockAndRollsBackOneInAHundred() throws Exception {
        ServerDatabase own = PostgresOrderEntryIT.emptyDatabase();
        try (Session user = new Session(own.connect())) {
            PostgresOrderEntryIT.work("tprocc", 2, Settings.EMPTY).data().create(own, user.connection(), "test");
            SqlScript.of(PostgresProceduresIT.class, "small-postgresql.sql").run(user.connection());
            user.run("UPDATE stock SET s_quantity = 15 WHERE s_i_id <= 30", "SELECT setseed(0.5)");
            String call = "CALL neword(1, 2, 3, 2, %d, NULL, NULL, NULL, NULL, NULL, 0, '" + NOW + "')";
            assertThat(user.row(call.formatted(5))).containsExactly("0.2500", "ABLE", "GC", "0.1500", "0.1000", "31");
            for (int i = 1; i < 1000; i++) {
                user.run(call.formatted(i % 10 == 0 ? 100 : 5));
            }

            long entered = user.number("SELECT d_next_o_id - 31 FROM district WHERE d_id = 3");
            assertThat(1000 - entered)
                    .as("rollbacks, within three standard deviations of ten")
                    .isBetween(1L, 20L);
            assertThat(user.number("""
                    SELECT COUNT(*) FROM orders
                      JOIN new_order ON (no_d_id, no_o_id) = (o_d_id, o_id)
                      JOIN (SELECT ol_o_id, COUNT(*) AS lines, bool_and(ol_supply_w_id = 1)::int AS local
                              FROM order_line WHERE ol_d_id = 3 GROUP BY 1) l ON ol_o_id = o_id
                     WHERE o_id > 30 AND (o_d_id, o_c_id, o_ol_cnt, o_all_local) = (3, 2, lines, local)
                       AND o_carrier_id IS NULL AND o_entry_d = '%s'""".formatted(NOW))).isEqualTo(entered);

            Map<String, Integer> stock = new HashMap<>();
            List<List<String>> lines = user.rows(
                    "SELECT ol_supply_w_id, ol_i_id, ol_quantity, ol_amount, ol_dist_info FROM order_line WHERE ol_o_id > 30 ORDER BY ol_o_id, ol_number");
            for (List<String> line : lines) {
                int ordered = Integer.parseInt(line.get(2));
                // 10.00 x (1 + 0.10 + 0.15) x (1 - 0.25)
                assertThat(new BigDecimal(line.get(3)))
                        .isEqualTo(BigDecimal.valueOf(9375L * ordered, 3).setScale(2, RoundingMode.HALF_UP));
                assertThat(line.get(4).strip()).isEqualTo("third" + line.get(0));
                int left = stock.getOrDefault(line.get(0) + " " + line.get(1), 15) - ordered;
                stock.put(line.get(0) + " " + line.get(1), left < 10 ? left + 91 : left);
            }
            assertThat(lines.stream().filter(line -> line.get(0).equals("2")).count() / (double) lines.size())
                    .isBetween(0.007, 0.013);
            assertThat(
                            user.number(
                                    "SELECT COUNT(*) FROM (SELECT FROM order_line WHERE ol_o_id > 30 GROUP BY ol_o_id, ol_i_id HAVING COUNT(*) > 1) twice"))
                    .isPositive();
            assertThat(
                            user
                                    .rows(
                                            "SELECT s_w_id || ' ' || s_i_id, s_quantity FROM stock WHERE s_quantity <> 15")
                                    .stream()
                                    .collect(Collectors.toMap(row -> row.get(0), row -> Integer.valueOf(row.get(1)))))
                    .isEqualTo(stock);
        }
    }
}
