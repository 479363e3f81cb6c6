package io.dbdyno.it.tprocc;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.Experiment;
import io.dbdyno.Summary;
import io.dbdyno.internal.model.Check;
import io.dbdyno.it.support.Programs;
import io.dbdyno.it.tprocc.TproccChecksIT.Damage;
import io.dbdyno.workloads.Tpcc;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The twelve conditions hold under contention, and each is broken, named and mended again. */
class TpccChecksIT {
    @ParameterizedTest
    @CsvSource({
        "repeatable-read, ON",
        "repeatable-read, OFF",
        "read-committed, ON",
        "read-committed, OFF",
        "serializable, OFF"
    })
    @Tag("slow")
    void everyConditionHoldsAfter32UsersOnOneWarehouse(String isolation, String snapshots) throws Exception {
        try (Session session = TpccWarehouse.session()) {
            Programs.need(
                    !session.rows("SHOW VARIABLES LIKE 'innodb_snapshot_isolation'")
                            .isEmpty(),
                    "the server has no innodb_snapshot_isolation");
            emptyDistrict(session, 5);
            Summary run = Experiment.of(Tpcc.warehouses(1))
                    .on(TpccWarehouse.target("innodb_snapshot_isolation=" + snapshots))
                    .seed(1)
                    .users(32)
                    .set("isolation", isolation)
                    .rampup(Duration.ZERO)
                    .duration(Duration.ofSeconds(2))
                    .trials(1)
                    .run()
                    .variant();

            assertThat(run.invalidReasons()).isEmpty();
            assertThat(run.errors()).doesNotContainKey("1020");
            assertThat(run.transactions().get("new-order")).isPositive();
            assertThat(run.checks()).containsEntry("deliveries", true).doesNotContainValue(false);
            assertThat(TpccWarehouse.check()).hasSize(12).allMatch(Check::passed);
            // Counters that no condition covers. A lost update would show here.
            assertThat(session.row("SELECT SUM(s_order_cnt), SUM(s_ytd) FROM stock"))
                    .isEqualTo(session.row("SELECT COUNT(*), SUM(ol_quantity) FROM order_line WHERE ol_o_id > 3000"));
            assertThat(session.value("SELECT SUM(c_payment_cnt) FROM customer"))
                    .isEqualTo(session.value("SELECT COUNT(*) FROM history"));
        }
    }

    /** Delivers all of a district's waiting orders at once. */
    static void emptyDistrict(Session session, int district) throws SQLException {
        session.run(
                """
UPDATE customer JOIN (SELECT o_c_id, SUM(ol_amount) AS amount
  FROM orders JOIN order_line ON ol_w_id = o_w_id AND ol_d_id = o_d_id AND ol_o_id = o_id
  WHERE o_w_id = 1 AND o_d_id = %d AND o_carrier_id IS NULL GROUP BY o_c_id) AS bills ON c_id = o_c_id
SET c_balance = c_balance + amount WHERE c_w_id = 1 AND c_d_id = %d""".formatted(district, district),
                "UPDATE order_line SET ol_delivery_d = NOW() WHERE ol_w_id = 1 AND ol_delivery_d IS NULL AND ol_d_id = "
                        + district,
                "UPDATE orders SET o_carrier_id = 1 WHERE o_w_id = 1 AND o_carrier_id IS NULL AND o_d_id = " + district,
                "DELETE FROM new_order WHERE no_w_id = 1 AND no_d_id = " + district);
    }

    static Stream<Arguments> damage() {
        String customer = " WHERE c_w_id = 1 AND c_d_id = 8 AND c_id = 77";
        String order = "UPDATE orders SET %s WHERE o_w_id = 1 AND o_d_id = 7 AND o_id = 12";
        return Stream.of(
                Arguments.of(
                        new Damage("UPDATE district SET d_ytd = d_ytd %s 0.01 WHERE d_id = 2", "+", "-"),
                        List.of(1, 9),
                        "district 2: d_ytd - sum of h_amount = 0.01"),
                Arguments.of(
                        new Damage("UPDATE warehouse SET w_ytd = w_ytd %s 1", "+", "-"),
                        List.of(1, 8),
                        "w_ytd - sum of h_amount = 1.00"),
                Arguments.of(
                        new Damage("UPDATE district SET d_next_o_id = d_next_o_id %s 5 WHERE d_id = 4", "+", "-"),
                        List.of(2),
                        "district 4: d_next_o_id is"),
                Arguments.of(
                        new Damage(
                                "%s",
                                "INSERT INTO new_order VALUES (1, 2, 12)",
                                "DELETE FROM new_order WHERE no_d_id = 2 AND no_o_id = 12"),
                        List.of(3, 5, 11),
                        "district 2: "),
                Arguments.of(
                        new Damage(order, "o_ol_cnt = o_ol_cnt + 2", "o_ol_cnt = o_ol_cnt - 2"),
                        List.of(4, 6),
                        "district 7, order 12"),
                Arguments.of(
                        new Damage(order, "o_carrier_id = NULL", "o_carrier_id = 1"),
                        List.of(5, 7, 11),
                        "district 7: "),
                Arguments.of(
                        new Damage(
                                "UPDATE customer SET c_balance = c_balance %s 0.01, c_ytd_payment = c_ytd_payment - (%s 0.01)"
                                        + customer,
                                "+",
                                "-"),
                        List.of(10),
                        "district 8, customer 77: c_balance is off by 0.01"),
                Arguments.of(
                        new Damage("UPDATE customer SET c_ytd_payment = c_ytd_payment %s 3" + customer, "+", "-"),
                        List.of(12),
                        "district 8, customer 77: c_balance is off by 3.00"));
    }

    @ParameterizedTest(name = "conditions {1}")
    @MethodSource("damage")
    void damageFailsItsConditionsAndNoOthers(Damage damage, List<Integer> conditions, String lastDetail)
            throws Exception {
        try (Session session = TpccWarehouse.session()) {
            List<Check> failed = damage.during(session, TpccWarehouse::check).stream()
                    .filter(check -> !check.passed())
                    .toList();

            assertThat(failed)
                    .map(Check::name)
                    .isEqualTo(conditions.stream()
                            .map(number -> "condition " + number)
                            .toList());
            assertThat(failed.get(failed.size() - 1).detail()).contains(lastDetail);
        }
    }
}
