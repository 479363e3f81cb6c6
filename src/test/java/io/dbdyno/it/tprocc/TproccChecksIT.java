package io.dbdyno.it.tprocc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.workloads.internal.tprocc.CallMode;
import io.dbdyno.workloads.internal.tprocc.Compat;
import io.dbdyno.workloads.internal.tprocc.TproccOptions;
import io.dbdyno.workloads.internal.tprocc.TproccWork;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each condition is broken, named and mended again. Order 2999 stays undelivered throughout these tests. */
class TproccChecksIT {
    private static final OneWarehouse DATA = OneWarehouse.DEFAULT;

    /** An update whose {@code %s} takes {@code wrong} to break the data and {@code right} to mend it. */
    record Damage(String update, String wrong, String right) {
        List<Check> during(Session session, Callable<List<Check>> check) throws Exception {
            session.run(update.replace("%s", wrong));
            try {
                return check.call();
            } finally {
                session.run(update.replace("%s", right));
            }
        }
    }

    private static final Damage YTD = new Damage("UPDATE warehouse SET w_ytd = w_ytd %s 1234.5", "+", "-");
    private static final Damage OLD_HAMMERDB = new Damage("UPDATE warehouse SET w_ytd = w_ytd %s 2700000", "+", "-");
    private static final Damage NEXT_ID =
            new Damage("UPDATE district SET d_next_o_id = d_next_o_id %s 5 WHERE d_id = 4", "+", "-");
    private static final Damage HOLE = new Damage(
            "%s",
            "DELETE FROM new_order WHERE no_d_id = 2 AND no_o_id = 2999", "INSERT INTO new_order VALUES (1, 2, 2999)");

    static Stream<Arguments> damage() {
        String order = "UPDATE orders SET %s WHERE o_w_id = 1 AND o_d_id = 7 AND o_id = 12";
        String line = "UPDATE order_line SET %s WHERE ol_w_id = 1 AND ol_d_id = 3 AND ol_o_id = 2999 AND ol_number = 1";
        Damage lineCount = new Damage(order, "o_ol_cnt = o_ol_cnt + 2", "o_ol_cnt = o_ol_cnt - 2");
        Damage carrier = new Damage(order, "o_carrier_id = NULL", "o_carrier_id = 1");
        Damage date = new Damage(line, "ol_delivery_d = NOW()", "ol_delivery_d = NULL");
        Damage payment = new Damage(
                "%s",
                "INSERT INTO history (h_w_id, h_d_id, h_amount) VALUES (1, 6, 0.01)",
                "DELETE FROM history WHERE h_c_id IS NULL");
        Damage stray = new Damage(
                "%s",
                "INSERT INTO order_line (ol_w_id, ol_d_id, ol_o_id, ol_number) VALUES (1, 9, 900000, 1)",
                "DELETE FROM order_line WHERE ol_w_id = 1 AND ol_d_id = 9 AND ol_o_id = 900000");
        return Stream.of(
                Arguments.of(YTD, List.of(1, 8), "warehouse 1: w_ytd - sum of d_ytd = 1,234.50"),
                Arguments.of(OLD_HAMMERDB, List.of(1, 8), "built by HammerDB 4.2 to 4.8"),
                Arguments.of(NEXT_ID, List.of(2), "warehouse 1, district 4: d_next_o_id is"),
                Arguments.of(HOLE, List.of(3, 5, 11), "district 2: 1 missing between"),
                Arguments.of(lineCount, List.of(4, 6), "district 7: 2 too few"),
                Arguments.of(stray, List.of(4), "district 9: 1 too many"),
                Arguments.of(carrier, List.of(5, 7, 11), "district 7, order 12: it has neither"),
                Arguments.of(date, List.of(7), "district 3, order 2999: it has no carrier, and a date on 1 of"),
                Arguments.of(payment, List.of(8, 9), "warehouse 1: w_ytd - sum of h_amount = -0.01"));
    }

    @ParameterizedTest(name = "conditions {1}")
    @MethodSource("damage")
    void damageFailsItsConditionsAndNoOthers(Damage damage, List<Integer> conditions, String detail) throws Exception {
        try (Session session = DATA.session()) {
            List<Check> failed =
                    failed(damage.during(session, () -> DATA.work().check(DATA.database(), Context.silent())));

            assertThat(failed).map(Check::name).isEqualTo(names(conditions));
            assertThat(failed.get(0).detail()).contains(detail);
        }
    }

    @ParameterizedTest
    @EnumSource
    void everyConditionHoldsEvenWhileAUserRuns(OneWarehouse data) throws Exception {
        try (Session session = data.session()) {
            OneUser<?, ?> user = OneUser.of(data.driver(session), session);
            List<Event> events = new ArrayList<>();
            // Progress is reported between the check's queries, so these transactions commit in the midst of it.
            Context context = Context.silent().withEvents(event -> {
                events.add(event);
                assertThatCode(() -> user.runMix(60)).doesNotThrowAnyException();
            });

            List<Check> checks = data.work().check(data.database(), context);

            assertThat(checks).map(Check::name).isEqualTo(names(List.of(1, 2, 3, 4, 5, 6, 7, 8, 9, 11)));
            assertThat(failed(checks)).isEmpty();
            assertThat(events).last().isEqualTo(new Event.Progress("checking", 2, 2));
        }
    }

    @Test
    void whatATrialBreaksFailsIt() throws Exception {
        try (Session session = DATA.session();
                Session monitor = DATA.session()) {
            WorkloadDriver<?, ?> driver = DATA.driver(monitor);
            WorkloadDriver.TrialCheck watch = driver.watch(monitor.connection());
            OneUser.of(driver, session).runMix(200);
            long newest = monitor.number("SELECT d_next_o_id - 1 FROM district WHERE d_id = 1");
            Damage lines = new Damage(
                    "UPDATE orders SET o_ol_cnt = o_ol_cnt %s 1 WHERE o_w_id = 1 AND o_d_id = 1 AND o_id = " + newest,
                    "+",
                    "-");

            assertThat(watch.run(monitor.connection())).hasSize(4).allMatch(Check::passed);
            assertThat(monitor.connection().getAutoCommit()).isTrue();
            List<Damage> byCondition = List.of(YTD, NEXT_ID, HOLE, lines);
            for (int i = 0; i < byCondition.size(); i++) {
                assertThat(failed(byCondition.get(i).during(monitor, () -> watch.run(monitor.connection()))))
                        .map(Check::name)
                        .containsExactly("condition " + (i + 1));
            }
        }
    }

    @Test
    void whatWasBrokenBeforeIsNotBlamedOnTheTrial() throws Exception {
        try (Session session = DATA.session();
                Session monitor = DATA.session()) {
            WorkloadDriver<?, ?> driver = DATA.driver(monitor);
            long newest = monitor.number("SELECT d_next_o_id - 1 FROM district WHERE d_id = 5");
            // This fails condition 2 before the trial, and condition 3 after it.
            Damage top = new Damage(
                    "%s",
                    "DELETE FROM new_order WHERE no_d_id = 5 AND no_o_id = " + newest,
                    "INSERT INTO new_order VALUES (1, 5, " + newest + ")");
            Callable<List<Check>> trial = () -> {
                WorkloadDriver.TrialCheck watch = driver.watch(monitor.connection());
                OneUser.of(driver, session).runMix(200);
                assertThat(failed(YTD.during(monitor, () -> watch.run(monitor.connection()))))
                        .hasSize(1);
                return watch.run(monitor.connection());
            };

            List<Check> checks =
                    OLD_HAMMERDB.during(monitor, () -> HOLE.during(monitor, () -> top.during(monitor, trial)));

            assertThat(checks).hasSize(4).allMatch(Check::passed);
            assertThat(checks.get(0).detail()).contains("before the trial");
            assertThat(checks.get(2).detail()).contains("before the trial");
        }
    }

    @Test
    void aTrialOnManyWarehousesIsCheckedOnASampleAndSaysSo() throws Exception {
        ConfiguredWorkload work = new TproccWork(new TproccOptions(
                2000, false, false, "innodb", TproccOptions.WarehouseChoice.ALL, 1, CallMode.BINARY, Compat.V6_0));
        try (Session session = DATA.session()) {
            WorkloadDriver<?, ?> driver = work.driver(DATA.database(), session.connection(), 8, 1);

            assertThat(driver.watch(session.connection()).run(session.connection()))
                    .hasSize(4)
                    .allMatch(check -> check.detail().contains("a sample of 128 of the 2,000 warehouses"));
            assertThat(driver.describe()).containsEntry("workload.warehouse-choice", "all");
        }
    }

    private static List<Check> failed(List<Check> checks) {
        return checks.stream().filter(check -> !check.passed()).toList();
    }

    private static List<String> names(List<Integer> conditions) {
        return conditions.stream().map(number -> "condition " + number).toList();
    }
}
