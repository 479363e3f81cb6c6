package io.dbdyno.importers.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.Warning;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SysbenchLogTest {
    private static final String SUMMARY = Samples.text("1.0-summary.log");
    private static final String POINTS = Samples.text("real-point-select.log");

    @ParameterizedTest
    @CsvSource({
        "1.0-summary.log, oltp_read_write, 8, 1556.49, 31131.57, p95, 8.72, 7, 60.0177, 1m",
        "1.1-intervals-p99.log, oltp_read_write, 16, 2956.27, 59125.50, p99, 14.04, 0, 40.0044, 40s",
        "0.5-intervals.log, oltp_read_only, 12, 3083.85, 49341.57, p95, 6.60, 0, 20.0172, 20s",
        "0.4-summary.log, oltp_read_write, 4, 683.91, 14363.20, p95, 9.92, 2, 30.0023, 30s"
    })
    void readsEachVersion(
            String file,
            String workload,
            int users,
            double tps,
            double qps,
            String rank,
            double millis,
            long errors,
            double seconds,
            String duration) {
        Samples read = Samples.of(file);
        assertThat(read.variant().settings().values())
                .containsAllEntriesOf(Map.of("workload.name", workload, "users", users, "duration", duration));
        assertThat(read.variant().median()).containsAllEntriesOf(Map.of("tps", tps, "qps", qps, rank, millis));
        assertThat(read.variant().median().keySet())
                .filteredOn(name -> name.matches("p\\d+"))
                .hasSize(1);
        assertThat(read.trial().errorCount()).isEqualTo(errors);
        assertThat(read.trial().seconds()).isEqualTo(seconds);
        assertThat(read.result().warnings())
                .extracting(Warning::code)
                .isEqualTo(file.startsWith("0.4") ? List.of("other-work") : List.of());
    }

    @Test
    void intervalsBecomeTheSeries() {
        assertThat(Samples.of("1.1-intervals-p99.log").column("tps"))
                .containsExactly(2942.94, 2870.84, 2964.72, 3047.90);
        assertThat(Samples.of("0.5-intervals.log").column("p95")).containsExactly(6.35, 6.35, 6.52, 6.54);
    }

    @Test
    void aHistogramGivesTheOtherPercentilesAndARateIsKept() {
        Samples read = Samples.of("real-rate-histogram.log");
        // The 31st and the 61st of its 62 values.
        assertThat(read.variant().median())
                .containsAllEntriesOf(Map.of("p50", 4.407, "p95", 5.47, "p99", 6.433, "askedTps", 20.0, "tps", 20.45));
        assertThat(read.column("tps")).containsExactly(17.91, 26.10, 18.00);
    }

    @Test
    void checkpointsAreAddedUpAndTheirPercentilesAreNot() {
        Trial trial = Samples.of("real-checkpoints.log").trial();
        assertThat(trial.transactions()).isEqualTo(45 + 54 + 46);
        assertThat(trial.metrics())
                .containsEntry("tps", 48.11)
                .containsEntry("maxLatencyMillis", 5.15)
                .doesNotContainKey("p95");
    }

    @Test
    void aFatalErrorLeavesNoResult() {
        assertThatThrownBy(() -> Samples.of("1.0-aborted.log"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("line 17", "6 threads", "error 2013");
        assertThat(Samples.of("real-forced-shutdown.log").trial().invalidReason())
                .contains("FATAL");

        Samples amongOthers =
                Samples.read(SUMMARY + Samples.text("1.0-aborted.log").replace("1.0.18", "1.0.20"));
        assertThat(amongOthers.result().variant("users=6").median()).isEmpty();
        assertThat(amongOthers.column("tps")).containsExactly(728.86, 736.55, 0.0);
        assertThat(amongOthers.column("p95")).containsExactly(14.34, 14.19, null);
        assertThat(Samples.of("1.0-summary.log", "1.0-aborted.log").warning("no-result"))
                .contains("file2, line 17");
    }

    @Test
    void aScriptThatTheCountsLeaveOpenIsNotGuessed() {
        assertThatThrownBy(() -> Samples.read(POINTS))
                .hasMessageContainingAll("--workload", "oltp_point_select, select_random_points");
        Samples named = Samples.read(Optional.of("OLTP-point-select.lua"), Duration.ZERO, POINTS, SUMMARY);
        assertThat(named.names()).containsExactly("oltp_point_select users=1", "oltp_read_write users=8");
        assertThat(named.result().variants().get(0).median()).doesNotContainKey("p95");
        for (String wrong : List.of("oltp_read_only", "tpcc")) {
            assertThatThrownBy(() -> Samples.read(Optional.of(wrong), Duration.ZERO, SUMMARY))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining(wrong);
        }
    }

    @Test
    void anEchoedCommandGivesItsScriptAndSizeButNotItsPassword() {
        String command =
                "+ sysbench /usr/share/sysbench/oltp_point_select.lua --mysql-password=sample-secret --table_size=%d run\n";
        Samples read = Samples.read(command.replace("%d", "100") + POINTS + command.replace("%d", "200") + POINTS);
        assertThat(read.names()).containsExactly("table-size=100 users=1", "table-size=200 users=1");
        assertThat(Json.compact(read)).contains("oltp_point_select").doesNotContain("sample-secret");
    }

    @Test
    void runsPoolWhenTheyHadTheSameTimeOrTheSameCount() {
        String slower = SUMMARY.replace("93417", "93418");
        assertThat(Samples.read(SUMMARY, slower.replace("60.0177", "60.2"))
                        .variant()
                        .trials())
                .hasSize(2);
        assertThat(Samples.read(SUMMARY, SUMMARY.replace("60.0177", "71.5"))
                        .variant()
                        .settings()
                        .values())
                .doesNotContainKey("duration");
        Samples longer = Samples.read(SUMMARY, slower.replace("60.0177", "120.0177"));
        assertThat(longer.names()).containsExactly("duration=1m users=8", "duration=2m users=8");
        assertThat(longer.warning("log-damaged")).contains("file2");
    }

    @Test
    void aReportUnderAnotherRunsHeadingDoesNotCount() {
        assertThat(Samples.read(SUMMARY.replace("threads: 8", "threads: 16"))
                        .trial()
                        .invalidReason())
                .contains("about 8 threads");
    }

    @Test
    void aTestOfTheCpuIsNoDatabaseRun() {
        assertThatThrownBy(() -> Samples.of("real-cpu.log")).hasMessageContaining("no database run");
        assertThat(Samples.read(Samples.text("real-cpu.log") + SUMMARY).everyRunCounts())
                .isTrue();
    }
}
