package io.dbdyno.it.oltp;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.internal.workload.data.DataStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same work and the same data as the real sysbench. */
class LikeSysbenchIT {
    private static final int EVENTS = 40;
    private static final int DRAWS = 20_000;
    /** Kolmogorov and Smirnov's distance that one sample of this size passes once in a thousand times. */
    private static final double FAR = 1.95 / Math.sqrt(DRAWS);

    private static final String SIZE = "tables=2 table-size=2000 rand-type=uniform ";

    /** Each tool runs on the tables that the other made. Nothing else uses the server meanwhile. */
    @ParameterizedTest
    @CsvSource({
        "oltp_read_only,''",
        "oltp_read_write,''",
        "oltp_write_only,''",
        "oltp_point_select,point-selects=3",
        "oltp_update_index,index-updates=2",
        "oltp_update_non_index,''",
        "oltp_insert,''",
        "oltp_insert,auto-inc=off",
        "oltp_delete,''",
        "select_random_points,''",
        "select_random_ranges,''",
        "oltp_read_write,db-ps-mode=disable skip-trx=on range-selects=off delete-inserts=2",
        "oltp_read_write,secondary=on create-secondary=off auto-inc=off sum-ranges=3 point-selects=1"
    })
    void anEventIsTheSameStatements(String workload, String more) throws Exception {
        String options = SIZE + more;
        OwnDatabase ours = OwnDatabase.mariadb().load(workload, options);
        OwnDatabase theirs = OwnDatabase.mariadb();
        theirs.sysbench(workload, options, "prepare");
        assertThat(theirs.needsLoad(workload, options)).isFalse();
        assertThat(definition(ours)).isEqualTo(definition(theirs));

        ConfiguredWorkload work = OwnDatabase.work(workload, options);
        try (Connection watcher = theirs.database().connect()) {
            Map<String, Long> start = counters(watcher);
            String report = ours.sysbench(workload, options + " events=" + EVENTS, "run");
            Map<String, Long> bySysbench = growth(start, counters(watcher));
            WorkloadDriver<?, ?> driver = work.driver(theirs.database(), watcher, 1, 1);
            try (Connection connection = theirs.database().connect()) {
                start = counters(watcher);
                OwnDatabase.events(driver, connection, EVENTS);
                Map<String, Long> byUs = growth(start, counters(watcher));

                assertThat(byUs).isEqualTo(bySysbench).isNotEmpty();
                assertThat(byUs.getOrDefault("Com_stmt_prepare", 0L)).isEqualTo(work.preparedStatements());
            }
            Map<String, Double> counted = driver.counters(watcher);
            // A delete of an id that was drawn twice is "other" for both.
            Offset<Double> repeats = Offset.offset(workload.equals("oltp_delete") ? 3.0 : 0.0);
            for (String kind : List.of("read", "write", "other")) {
                Matcher line = Pattern.compile(kind + ": +(\\d+)").matcher(report);
                assertThat(line.find()).as(report).isTrue();
                assertThat(counted.get(kind + "Qps")).as(kind).isCloseTo(Double.parseDouble(line.group(1)), repeats);
            }
        }
    }

    private static String definition(OwnDatabase own) throws SQLException {
        return own.rows("SHOW CREATE TABLE sbtest2").get(0).replaceAll(" (COMMENT='.*'|AUTO_INCREMENT=\\d+)", "");
    }

    private static Map<String, Long> counters(Connection connection) throws SQLException {
        return OwnDatabase.rows(
                        connection,
                        "SHOW GLOBAL STATUS WHERE variable_name RLIKE '^(Com_(select|update|delete|insert|begin|commit|rollback|stmt_prepare|stmt_execute)|Sort_range|Sort_scan)$'")
                .stream()
                .map(row -> row.split(" ", 2))
                .collect(Collectors.toMap(row -> row[0], row -> Long.parseLong(row[1])));
    }

    private static Map<String, Long> growth(Map<String, Long> before, Map<String, Long> after) {
        Map<String, Long> growth = new TreeMap<>(after);
        before.forEach((name, value) -> growth.merge(name, -value, Long::sum));
        growth.values().removeIf(value -> value == 0);
        return growth;
    }

    @Test
    void bulkInsertPutsAsManyRowsInAStatement() throws Exception {
        OwnDatabase ours = OwnDatabase.mariadb().load("bulk_insert", "");
        assertThat(ours.sysbench("bulk_insert", "events=100000", "run")).containsPattern("write: +3\\n");
        OwnDatabase theirs = OwnDatabase.mariadb();
        theirs.sysbench("bulk_insert", "", "prepare");
        assertThat(theirs.needsLoad("bulk_insert", "")).isFalse();
        try (Connection connection = theirs.database().connect()) {
            OwnDatabase.events(
                    OwnDatabase.work("bulk_insert", "").driver(theirs.database(), connection, 1, 1),
                    connection,
                    100_000);
        }
        // In the server's log, sysbench's third statement starts at row 76,481. It goes only when sysbench ends.
        assertThat(Long.parseLong(
                        theirs.rows("SELECT COUNT(*) FROM sbtest1 WHERE k = id").get(0)))
                .isCloseTo(76_480, Offset.offset(10L));
    }

    /** The loaded values of k are draws from 1 to the table's size, by the code that draws a trial's ids. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "rand-type=uniform",
                "rand-type=gaussian",
                "rand-type=pareto",
                "rand-type=pareto rand-pareto-h=0.4",
                "rand-spec-iter=3 rand-spec-pct=10 rand-spec-res=40"
            })
    void aDistributionHasSysbenchsHistogram(String distribution) throws Exception {
        String options = "table-size=" + DRAWS + " create-secondary=off " + distribution;
        OwnDatabase theirs = OwnDatabase.mariadb();
        theirs.sysbench("oltp_read_only", options, "prepare");

        assertThat(distance(shares(OwnDatabase.mariadb().load("oltp_read_only", options)), shares(theirs)))
                .isLessThan(FAR * Math.sqrt(2));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.8, 1.0})
    void zipfianFollowsItsFormula(double exponent) throws Exception {
        double[] weights = IntStream.rangeClosed(1, DRAWS)
                .mapToDouble(rank -> Math.pow(rank, -exponent))
                .toArray();
        OwnDatabase ours = OwnDatabase.mariadb()
                .load("oltp_read_only", "table-size=" + DRAWS + " rand-type=zipfian rand-zipfian-exp=" + exponent);

        assertThat(distance(shares(ours), upTo(weights))).isLessThan(FAR);
    }

    /** For each value of k from 1, the share of the rows that have it or a lower one. */
    private static double[] shares(OwnDatabase own) throws SQLException {
        double[] counts = new double[DRAWS];
        own.rows("SELECT k FROM sbtest1").forEach(k -> counts[Integer.parseInt(k) - 1]++);
        return upTo(counts);
    }

    private static double[] upTo(double[] weights) {
        Arrays.parallelPrefix(weights, Double::sum);
        return Arrays.stream(weights)
                .map(sum -> sum / weights[weights.length - 1])
                .toArray();
    }

    private static double distance(double[] a, double[] b) {
        return IntStream.range(0, a.length)
                .mapToDouble(at -> Math.abs(a[at] - b[at]))
                .max()
                .orElseThrow();
    }

    @Test
    void onPostgresqlEachRunsOnTheOthersTables(@TempDir Path out) throws Exception {
        OwnDatabase ours = OwnDatabase.on("postgresql").load("oltp_read_write", SIZE);
        assertThat(ours.sysbench("oltp_read_write", SIZE + "events=10", "run")).containsPattern("total: +200\\n");
        ours.sysbench("oltp_insert", SIZE + "events=10", "run");
        assertThat(ours.rows("SELECT (SELECT MAX(id) FROM sbtest1) + (SELECT MAX(id) FROM sbtest2)"))
                .containsExactly("4010");

        OwnDatabase theirs = OwnDatabase.on("postgresql");
        theirs.sysbench("oltp_read_write", SIZE, "prepare");
        OwnDatabase.valid(theirs.experiment("oltp_read_write", SIZE, out)
                .set("target.change-unmarked", true)
                .run());
        assertThat(DataStore.clean(OwnDatabase.work("oltp_read_write", SIZE), theirs.database(), Context.silent()))
                .isEmpty();
    }
}
