package io.dbdyno.importers.internal.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.model.Json;
import io.dbdyno.internal.model.VariantResult;
import java.util.Map;
import org.junit.jupiter.api.Test;

class HammerdbLogTest {
    private static final String CONSOLE = Samples.text("maria-console.log");

    @Test
    void readsTheResultAndTheSettingsButNotTheMonitorOrThePassword() {
        Samples read = Samples.read(CONSOLE);
        assertThat(read.variant().median()).isEqualTo(Map.of("nopm", 31274.0, "tpm", 72690.0));
        assertThat(read.variant().settings().values())
                .isEqualTo(Map.of(
                        "workload.name",
                        "tprocc",
                        "users",
                        3,
                        "workload.warehouses",
                        12,
                        "rampup",
                        "1m",
                        "duration",
                        "2m"));
        assertThat(read.variant().environment())
                .containsEntry("server.engine", "mariadb")
                .containsEntry("server.version", "11.4.5");
        assertThat(read.column("tpm")).hasSize(12).startsWith(72978.0).endsWith(74064.0);
        assertThat(read.result().warnings()).isEmpty();
        assertThat(Json.compact(read)).doesNotContain("sample-secret", "\"transactions\"", "latency");
    }

    @Test
    void readsARealRunWhoseMonitorFailedAfterTheResult() {
        Samples read = Samples.of("real-console.log");
        assertThat(read.variant().median()).isEqualTo(Map.of("nopm", 3.0, "tpm", 4.0));
        assertThat(read.variant().settings().values())
                .containsEntry("users", 2)
                .containsEntry("think-time", "standard");
        assertThat(Json.compact(read)).doesNotContain("sample-secret");
    }

    @Test
    void readsASweepInTheOldWording() {
        Samples read = Samples.of("mysql-old-wording-sweep.log");
        assertThat(read.names()).containsExactly("users=1", "users=2", "users=4");
        assertThat(read.result().variants())
                .extracting(VariantResult::median)
                .containsExactly(
                        Map.of("nopm", 5210.0, "tpm", 15788.0),
                        Map.of("nopm", 9644.0, "tpm", 29230.0),
                        Map.of("nopm", 16903.0, "tpm", 51207.0));
        assertThat(read.warning("tpm-ratio")).contains("3.0 times");
    }

    @Test
    void repeatsBecomeTrialsInOrderAndACutOffOneIsInvalid() {
        String cut = CONSOLE.substring(0, CONSOLE.indexOf("Vuser 1:2 ..."));
        Samples read =
                Samples.read(CONSOLE + cut + CONSOLE.replace("31274", "31000"), CONSOLE.replace("31274", "32000"));
        assertThat(read.variant().trials())
                .extracting(trial -> trial.metrics().get("nopm"))
                .containsExactly(31274.0, null, 31000.0, 32000.0);
        assertThat(read.variant().median()).containsEntry("nopm", 31274.0);
        assertThat(read.variant().trials().get(1).invalidReason()).startsWith("file1, line 99:");
        assertThat(read.everyRunCounts()).isFalse();
    }

    @Test
    void runsThatDifferInMoreThanUsersAreNotPooled() {
        assertThat(Samples.read(CONSOLE, CONSOLE.replace("1 to 12", "1 to 24")).names())
                .containsExactly("warehouses=12 users=3", "warehouses=24 users=3");
        assertThat(Samples.read(CONSOLE, CONSOLE.replace("period of 2", "period of 5"))
                        .names())
                .containsExactly("duration=2m users=3", "duration=5m users=3");
        Samples engines = Samples.of("mysql-old-wording-sweep.log", "pg-timestamps-midnight.log");
        assertThat(engines.names()).contains("engine=mysql users=2", "engine=postgresql users=2");
        assertThat(engines.result().comparisons())
                .singleElement()
                .satisfies(comparison -> assertThat(comparison.paired()).isFalse());
    }

    @Test
    void aRunThatLostUsersKeepsItsFiguresButDoesNotCount() {
        Samples read = Samples.of("maria-failed-users.log");
        assertThat(read.trial().metrics()).isEqualTo(Map.of("nopm", 8127.0, "tpm", 18902.0));
        assertThat(read.trial().invalidReason()).contains("line 21", "2 of 4 users failed");
        assertThat(read.variant().median()).isEmpty();
        assertThat(Samples.read(CONSOLE.replace("Vuser 1:1 ...,", "Vuser 3:FINISHED SUCCESS"))
                        .trial()
                        .invalidReason())
                .contains("total_iterations");
    }

    @Test
    void aLogThatIsCutShortIsNoResult() {
        assertThatThrownBy(() -> Samples.of("pg-cut-short.log"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("no result", "line 29", "2 users")
                .hasMessageNotContainingAny("48216", "sample-secret");
    }

    @Test
    void aJobsResultIsReadOnceAndOnlyWithoutTheRunsOwnLines() {
        String job =
                "[\n  \"3 Active Virtual Users configured\",\n  \"TEST RESULT : System achieved 31274 NOPM from 72690 MariaDB TPM\"\n]\n";
        assertThat(Samples.read(CONSOLE + job).records()).hasSize(1);
        assertThat(Samples.read(job).variant().median()).containsEntry("nopm", 31274.0);
        assertThat(Json.compact(Samples.read(job).trial())).doesNotContain("seconds");
    }

    @Test
    void asynchronousSessionsAreTheUsers() {
        assertThat(Samples.read(CONSOLE.replace("3 Active Virtual Users", "3 VU * 10 AC = 30 Active Sessions"))
                        .variant()
                        .users())
                .isEqualTo(30);
    }

    @Test
    void coloursPromptsAndLinesThatRunTogetherChangeNothing() {
        String noisy =
                CONSOLE.replace("tpm\nVuser", "tpmVuser").replace("\nVuser 1:T", "\nhammerdb>\033[32mVuser 1:\033[0mT");
        assertThat(Samples.read(noisy)).isEqualTo(Samples.read(CONSOLE));
    }

    @Test
    void twoRunsInOneLogAtOnceDoNotCountAndACopyCountsOnce() {
        String mixed = CONSOLE.replace("Vuser 1:TEST", "Vuser 1:8 Active Virtual Users configured\nVuser 1:TEST");
        assertThat(Samples.read(mixed).trial().invalidReason()).contains("mixed");
        assertThat(Samples.read(CONSOLE, CONSOLE).warning("repeated-run")).contains("file2", "file1");
        assertThat(Samples.read(CONSOLE, CONSOLE).variant().trials()).hasSize(1);
        assertThat(Samples.read(CONSOLE + CONSOLE).variant().trials()).hasSize(2);
    }
}
