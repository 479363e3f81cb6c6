package io.dbdyno.importers.internal.log;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NmonTest {
    private static final String CONSOLE = Samples.text("maria-console.log");
    private static final String STEAL = Samples.text("v16-steal.nmon");
    private static final String MIDNIGHT = Samples.text("v14-no-steal-midnight.nmon");

    /** Measured from 23:59:20 to 00:00:20, which the second and the third snapshot cover. */
    private static final String NEW_YEAR = """
            Timestamp 1 @ Tue Dec 31 23:59:20 CST 2019
            Vuser 1:Timing test period of 1 in minutes
            Timestamp 1 @ Wed Jan  1 00:00:20 CST 2020
            Vuser 1:Test complete, Taking end Transaction Count.
            Vuser 1:2 Active Virtual Users configured
            Vuser 1:TEST RESULT : System achieved 100 NOPM from 230 MySQL TPM
            """;

    @ParameterizedTest
    @CsvSource({
        // Worked out by hand: the first snapshot covers 1 s, and the others 10, 30 and 5 s.
        "v16-steal.nmon, 62.90, 12.58, 17.35, 13161.29, 2.58",
        "v14-no-steal-midnight.nmon, 34.75, 6.48, 56.30, 3950.82,",
        "v16-cut-short.nmon, 83.33, 11.67, 5, 733.33, 0.0"
    })
    void aLoneRunWithoutTimesGetsTheWholeCaptureWeighedByTime(
            String file, double user, double system, double idle, double written, @Nullable Double steal) {
        Samples read = Samples.of("maria-console.log", file);
        Map<String, Double> figures = read.trial().figures();
        assertThat(figures.get("host.userPercent")).isCloseTo(user, within(0.01));
        assertThat(figures.get("host.systemPercent")).isCloseTo(system, within(0.01));
        assertThat(figures.get("host.cpuPercent")).isCloseTo(user + system, within(0.02));
        assertThat(figures.get("host.idlePercent")).isCloseTo(idle, within(0.01));
        assertThat(figures.get("host.diskWriteBytes")).isCloseTo(written * 1024, within(10.0));
        assertThat(figures.get("host.cpus")).isEqualTo(2);
        assertThat(figures.getOrDefault("host.stealPercent", -1.0)).isCloseTo(steal == null ? -1 : steal, within(0.01));
        assertThat(read.warning("nmon-window")).contains("whole capture");
    }

    @Test
    void severalRunsWithoutTimesGetNone() {
        Samples read = Samples.read(CONSOLE + CONSOLE, STEAL);
        assertThat(read.variant().trials()).allMatch(trial -> trial.figures().isEmpty());
        assertThat(read.warning("nmon-window")).contains("no nmon figures");
        assertThat(read.result().notices())
                .singleElement()
                .asString()
                .contains("4 complete snapshots", "peak steal 5.0%", "lowest free memory 3800.0 MB");
    }

    @Test
    void aStampedRunGetsOnlyTheSnapshotsOfItsMeasurement() {
        Samples read = Samples.read(NEW_YEAR, MIDNIGHT);
        assertThat(read.trial().figures())
                .containsEntry("host.userPercent", 35.0)
                .containsEntry("host.diskWriteBytes", 4000.0 * 1024);
        assertThat(read.column("host.cpuPercent")).containsExactly(36.0, 47.0);
        assertThat(read.result().warnings()).isEmpty();
        assertThat(read.result().notices()).anyMatch(notice -> notice.contains("no zone"));
    }

    @Test
    void aRealCaptureFitsItsRealLog() {
        Samples read = Samples.of("real-hammerdb.log", "real.nmon");
        assertThat(read.trial().startedAt()).isEqualTo("2026-12-25T10:23:12Z");
        assertThat(read.trial().figures().get("host.cpuPercent")).isCloseTo(15.27, within(0.01));
        assertThat(read.result().warnings()).isEmpty();
    }

    @Test
    void aCaptureOfAnotherZoneNeedsItsOffset() {
        String later = MIDNIGHT.replace("23:59:", "01:59:")
                .replace("00:00:20", "02:00:20")
                .replace("31-DEC-2019", "01-JAN-2020");
        Samples unmatched = Samples.read(NEW_YEAR, later);
        assertThat(unmatched.trial().figures()).isEmpty();
        assertThat(unmatched.warning("nmon-window"))
                .contains("cover none", "2019-12-31 23:59:20 to 2020-01-01 00:00:20", "--nmon-offset");
        assertThat(Samples.read(Optional.empty(), Duration.ofHours(2), NEW_YEAR, later)
                        .trial()
                        .figures())
                .containsEntry("host.userPercent", 35.0);
    }

    @Test
    void overlappingSnapshotsAndASecondMachineAreNotAveragedIn() {
        Samples twice = Samples.read(NEW_YEAR, MIDNIGHT + MIDNIGHT);
        assertThat(twice.trial().figures()).isEmpty();
        assertThat(twice.warning("nmon-window")).contains("overlap");
        assertThatThrownBy(() -> Samples.read(NEW_YEAR, MIDNIGHT, STEAL.replace("localhost", "client")))
                .hasMessageContaining("two machines");
    }

    @Test
    void aLogThatSaysOnlyWhenItWasOpenedIsMatchedWithAWarning() {
        String log = "Hammerdb Log @ Tue Dec 31 23:58:20 UTC 2019\nVuser 1:Beginning rampup time of 1 minutes\n"
                + NEW_YEAR.replaceAll("Timestamp.*\n", "");
        Samples read = Samples.read(log, MIDNIGHT);
        assertThat(read.trial().figures()).containsEntry("host.userPercent", 35.0);
        assertThat(read.warning("nmon-window")).contains("opened");
    }

    @Test
    void aCollectorsStampsPlaceASysbenchRunAfterItsWarmUp() {
        String log = Samples.text("1.1-intervals-p99.log")
                .replace("Threads started", "2025-03-04T10:14:55Z Threads started")
                .replace("SQL statistics", "2025-03-04T10:15:50Z SQL statistics");
        Samples read = Samples.read(log, STEAL);
        assertThat(read.column("host.userPercent")).containsExactly(70.0, 60.0, null, null);
        assertThat(read.warning("nmon-window")).contains("only 50%");
    }

    @Test
    void sortedRowsAndLogicalVolumesChangeNothing() {
        Map<String, Double> figures = Samples.read(CONSOLE, STEAL).trial().figures();
        for (String same : List.of(
                STEAL.lines().sorted().collect(joining("\n", "", "\n")),
                STEAL.replace("nvme0n1p1", "dm-0"),
                STEAL.replace(',', ';').replace('.', ','))) {
            assertThat(Samples.read(CONSOLE, same).trial().figures()).isEqualTo(figures);
        }
        assertThat(Samples.read(CONSOLE, STEAL.replace("nvme0n1p1", "nvme0n10"))
                        .trial()
                        .figures()
                        .get("host.diskWriteBytes"))
                .isCloseTo(2 * 13161.29 * 1024, within(20.0));
    }
}
