package io.dbdyno.it.tprocc;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.workloads.internal.tprocc.CallMode;
import io.dbdyno.workloads.internal.tprocc.Compat;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The driver and the procedures together do HammerDB's work, in every call mode. */
class TproccCallsIT {
    private static final List<String> HANDLERS =
            List.of("Handler_read_key", "Handler_read_next", "Handler_update", "Handler_write", "Handler_delete");

    /** Mean growth of {@link #HANDLERS} per call, measured on HammerDB 6.0's own procedures. */
    private record Expected(String transaction, int calls, List<Double> perCall) {}

    private static final List<Expected> HAMMERDB = List.of(
            new Expected("new-order", 500, List.of(33.9, 0.0, 11.0, 11.9, 0.0)),
            new Expected("payment", 1500, List.of(7.1, 14.7, 3.0, 1.0, 0.0)),
            new Expected("order-status", 1500, List.of(3.1, 20.3, 0.0, 0.0, 0.0)),
            new Expected("delivery", 60, List.of(70.0, 201.0, 111.0, 0.0, 10.0)),
            new Expected("stock-level", 100, List.of(203.0, 201.0, 0.0, 0.0, 0.0)));

    @AfterEach
    void restoreProcedures() throws Exception {
        OneWarehouse.DEFAULT.useProcedures(Compat.V6_0);
    }

    @ParameterizedTest
    @CsvSource({"DEFAULT,BINARY,V6_0", "FETCHED,BINARY,V6_0", "DEFAULT,TEXT,V4_2", "DEFAULT,SQL,V6_0"})
    void eachCallDoesTheWorkOfHammerDbs(OneWarehouse data, CallMode calls, Compat compat) throws Exception {
        try (Session session = data.session()) {
            OneUser<?, ?> user = OneUser.of(data.driver(session, calls, compat), session);
            user.runMix(50);
            for (Expected expected : HAMMERDB) {
                ToLongFunction<String> growth =
                        session.growth(() -> user.runOnly(expected.transaction, expected.calls));
                double scale = expected.transaction.equals("stock-level") ? recentLines(session) / 200 : 1;
                for (int i = 0; i < HANDLERS.size(); i++) {
                    String name = HANDLERS.get(i);
                    double figure = expected.perCall.get(i) * scale;
                    double perCall = (double) growth.applyAsLong(name) / expected.calls;
                    assertThat(perCall)
                            .as("%s of %s", name, expected.transaction)
                            .isCloseTo(figure, within(figure * (name.equals("Handler_read_next") ? 0.15 : 0.05)));
                }
                assertThat(growth.applyAsLong("Com_commit") + growth.applyAsLong("Com_rollback"))
                        .isEqualTo(expected.calls * commits(expected.transaction, compat));
                assertThat(growth.applyAsLong("Handler_read_prev"))
                        .as("no backward scan")
                        .isLessThan(expected.calls);
            }
        }
    }

    /**
     * The mean number of lines in a district's last 20 orders, all of which Stock-Level reads. It is 200 in the long
     * run, but ten districts are too few to come reliably within 5% of that.
     */
    private static double recentLines(Session session) throws SQLException {
        return session.number(
                        "SELECT SUM(o_ol_cnt) FROM orders JOIN district ON d_id = o_d_id WHERE o_id >= d_next_o_id - 20")
                / 10.0;
    }

    @ParameterizedTest
    @EnumSource
    void statementsArePreparedAheadAndEachTransactionIsOneRoundTrip(OneWarehouse data) throws Exception {
        try (Session session = data.session()) {
            OneUser<?, ?> user = OneUser.of(data.driver(session), session);
            assertThat(session.row("SHOW SESSION STATUS LIKE 'Com_stmt_prepare'"))
                    .endsWith("5");
            assertThat(session.value("SELECT @@autocommit")).isEqualTo("0");
            assertThat(session.rows("SHOW VARIABLES LIKE 'innodb_snapshot_isolation'"))
                    .allMatch(row -> row.contains("OFF"));
            long ownQuestions = session.growth(() -> {}).applyAsLong("Questions");

            ToLongFunction<String> growth = session.growth(() -> user.runMix(300));

            assertThat(growth.applyAsLong("Com_stmt_execute")).isEqualTo(300);
            assertThat(growth.applyAsLong("Questions") - ownQuestions).isEqualTo(300);
            assertThat(growth.applyAsLong("Com_stmt_prepare")).isZero();
            assertThat(session.value("SELECT @@in_transaction")).isEqualTo("0");
        }
    }

    @Test
    void tpmIsTwoPointThreeTwoTimesNopm() throws Exception {
        OneWarehouse data = OneWarehouse.DEFAULT;
        int calls = 4600;
        try (Session session = data.session();
                Session monitor = data.session()) {
            WorkloadDriver<?, ?> driver = data.driver(monitor);
            OneUser<?, ?> user = OneUser.of(driver, session);
            long orders = monitor.number("SELECT COUNT(*) FROM orders");
            Map<String, Double> before = counters(data, driver, monitor);
            user.runMix(calls);
            // As if it had taken a minute.
            Map<String, Double> rates = counters(data, driver, monitor);
            rates.replaceAll((name, after) -> (after - before.getOrDefault(name, 0.0)) / 60);

            Map<String, Double> metrics = driver.metrics(rates);

            double nopm = requireNonNull(metrics.get("nopm"));
            double tpm = requireNonNull(metrics.get("tpm"));
            assertThat(nopm).isCloseTo((double) (monitor.number("SELECT COUNT(*) FROM orders") - orders), within(1e-6));
            assertThat(tpm).isCloseTo(calls, within(1e-6));
            double share = 10 / 23.0 * 98 / 99;
            assertThat(tpm / nopm).isCloseTo(2.323, within(3 * 2.323 * Math.sqrt((1 - share) / (share * calls))));
            rates.remove(Figures.SERVER_TRANSACTIONS);
            assertThat(driver.metrics(rates)).containsOnlyKeys("nopm");
        }
    }

    private static Map<String, Double> counters(OneWarehouse data, WorkloadDriver<?, ?> driver, Session monitor)
            throws Exception {
        Map<String, Double> counters = new HashMap<>(driver.counters(monitor.connection()));
        counters.putAll(data.database()
                .engine()
                .counters(monitor.connection())
                .read(monitor.connection())
                .counters());
        return counters;
    }

    private static long commits(String transaction, Compat compat) {
        return compat == Compat.V6_0
                ? 1
                : Map.of("delivery", 10, "order-status", 0, "stock-level", 0).getOrDefault(transaction, 1);
    }

    /** The figures are for New-Order, Payment, Delivery, Stock-Level and Order-Status. Those with a fraction are means. */
    @ParameterizedTest
    @CsvSource({
        "BINARY,V6_0,1 1 1 1 1",
        "BINARY,V4_2,1 1 1 1 1",
        "TEXT,V6_0,3 3 1 2 3",
        "TEXT,V4_2,3 3 1 2 3",
        "SQL,V6_0,46.9 10.1 72 4 5.6",
        "SQL,V4_2,46.9 10.1 80 2 3.6"
    })
    void theServerCountsTheRoundTripsAndCommitsThatTheDriverClaims(CallMode calls, Compat compat, String trips)
            throws Exception {
        try (Session session = OneWarehouse.DEFAULT.session()) {
            WorkloadDriver<?, ?> driver = OneWarehouse.DEFAULT.driver(session, calls, compat);
            OneUser<?, ?> user = OneUser.of(driver, session);
            long own = session.growth(() -> {}).applyAsLong("Questions");
            Map<String, Long> mix = new HashMap<>();
            double allTrips = 0;
            double allCommits = 0;
            for (int i = 0; i < 5; i++) {
                String name = driver.transactions().get(i);
                double expected = Double.parseDouble(trips.split(" ", -1)[i]);
                boolean mean = expected != Math.rint(expected);
                int count = mean ? 150 : 3 + i;
                ToLongFunction<String> growth = session.growth(() -> user.runOnly(name, count));
                long commits = growth.applyAsLong("Com_commit") + growth.applyAsLong("Com_rollback");
                assertThat((growth.applyAsLong("Questions") - own) / (double) count)
                        .as(name)
                        .isCloseTo(expected, within(mean ? 0.06 * expected : 0));
                assertThat(commits).as(name).isEqualTo(count * commits(name, compat));
                assertThat(growth.applyAsLong("Com_stmt_prepare")).isZero();
                assertThat(growth.applyAsLong("Com_call_procedure")).isEqualTo(calls == CallMode.SQL ? 0 : count);
                assertThat(growth.applyAsLong("Com_stmt_execute") == 0).isEqualTo(calls == CallMode.TEXT);
                assertThat(session.value("SELECT @@in_transaction"))
                        .as("the snapshot of %s", name)
                        .isEqualTo(commits == 0 ? "1" : "0");
                mix.put(name, (long) count);
                allTrips += count * expected;
                allCommits += (double) commits;
            }
            long all = mix.values().stream().mapToLong(count -> count).sum();
            assertThat(driver.figures(mix).get(Figures.ROUND_TRIPS_PER_TRANSACTION))
                    .isCloseTo(allTrips / all, within(0.03));
            assertThat(driver.figures(mix).get(Figures.COMMITS_PER_TRANSACTION))
                    .isCloseTo(allCommits / all, within(1e-9));
        }
    }

    @ParameterizedTest
    @CsvSource({"BINARY,V4_2,3.031", "TEXT,V4_2,3.031", "SQL,V4_2,3.031", "SQL,V6_0,2.323"})
    @Tag("slow")
    void theStandardMixGivesTheVersionsRatioOfTpmToNopm(CallMode calls, Compat compat, double ratio) throws Exception {
        try (Session session = OneWarehouse.DEFAULT.session()) {
            WorkloadDriver<?, ?> driver = OneWarehouse.DEFAULT.driver(session, calls, compat);
            OneUser<?, ?> user = OneUser.of(driver, session);
            long orders = session.number("SELECT COUNT(*) FROM orders");
            long allLocal = session.number("SELECT SUM(o_all_local) FROM orders");
            // Dealt, not drawn: ten commits to a Delivery would make a drawn mix of this length too noisy.
            ToLongFunction<String> growth = session.growth(() -> {
                for (String name : driver.transactions()) {
                    user.runOnly(name, name.equals("new-order") || name.equals("payment") ? 400 : 40);
                }
            });
            // The rollbacks among 400 orders have a standard deviation of 0.5% of them. The ratio may be off by four
            // times that.
            double ended = (double) (growth.applyAsLong("Com_commit") + growth.applyAsLong("Com_rollback"));
            assertThat(growth.applyAsLong("Com_rollback")).isPositive();
            assertThat(ended / (session.number("SELECT COUNT(*) FROM orders") - orders))
                    .isCloseTo(ratio, within(0.02 * ratio));
            assertThat(session.number("SELECT SUM(o_all_local) FROM orders") == allLocal)
                    .isEqualTo(compat == Compat.V4_2);
        }
    }
}
