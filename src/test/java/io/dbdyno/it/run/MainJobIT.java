package io.dbdyno.it.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.internal.model.Json;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The main job through the built jar, on both servers. */
class MainJobIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(TestServer.Version.class)
    void aRunStoresCheckedTrialsAndAProfileThatRunsAgain(TestServer.Version version) throws IOException {
        TestServer server = TestServer.shared(version);
        BenchJar jar = BenchJar.in(folder).env("BENCH_DB_PASSWORD", server.password());
        JsonNode result = jar.run(
                        "run",
                        "--url",
                        server.url(server.newDatabase()),
                        "--db-user",
                        server.user(),
                        "--warehouses",
                        1,
                        "--users",
                        1,
                        "--trials",
                        3,
                        "--rampup",
                        "0s",
                        "--duration",
                        "1s",
                        "--json",
                        "--out",
                        "first")
                .expect(0)
                .json();

        assertThat(Json.MAPPER.readTree(folder.resolve("first/result.json").toFile()))
                .isEqualTo(result);
        JsonNode variant = result.at("/variants/0");
        List<Double> nopm = variant.get("trials")
                .valueStream()
                .map(trial -> trial.at("/metrics/nopm").asDouble())
                .sorted()
                .toList();
        assertThat(variant.at("/median/nopm").asDouble()).isEqualTo(nopm.get(1)).isPositive();
        for (JsonNode trial : variant.get("trials")) {
            // The server's count of orders against the client's count of calls, of which 1 in 99 rolls back.
            double orders =
                    trial.at("/metrics/nopm").asDouble() * trial.get("seconds").asDouble() / 60;
            double calls = trial.at("/byTransaction/new-order/count").asDouble();
            assertThat(orders).isBetween(calls * 0.95 - 3, calls + 1.01);
            assertThat(trial.get("checks")
                            .valueStream()
                            .map(check -> check.get("passed").asBoolean()))
                    .hasSize(4)
                    .containsOnly(true);
            assertThat(trial.at("/figures").has("host.cpuPercent")).isTrue();
        }
        assertThat(result.get("warnings").findValuesAsText("code")).contains("not-reset");
        assertThat(Files.readAllLines(folder.resolve("first/trials.csv"))).hasSize(4);

        JsonNode again = jar.run("run", "--profile", "first/profile.yaml", "--trials", 1, "--json", "--out", "second")
                .expect(0)
                .json();
        assertThat(again.at("/variants/0/settings")).isEqualTo(variant.get("settings"));
    }

    @Test
    @Tag("slow")
    void aTransactionTypeThatAlwaysFailsMakesTheTrialInvalid() throws SQLException {
        TestServer server = TestServer.shared();
        String database = server.newDatabase();
        BenchJar jar = BenchJar.in(folder).env("BENCH_DB_PASSWORD", server.password());
        jar.run("load", "--url", server.url(database), "--db-user", server.user(), "--warehouses", 1)
                .expect(0);
        server.execute("CREATE TRIGGER " + database + ".no_pay BEFORE INSERT ON " + database
                + ".history FOR EACH ROW SIGNAL SQLSTATE '45000'");

        JsonNode variant = jar.run(
                        "run",
                        "--url",
                        server.url(database),
                        "--db-user",
                        server.user(),
                        "--warehouses",
                        1,
                        "--trials",
                        1,
                        "--rampup",
                        "0s",
                        "--duration",
                        "1s",
                        "--json")
                .expect(3)
                .json()
                .at("/variants/0");

        assertThat(variant.get("median")).isEmpty();
        assertThat(variant.at("/trials/0/invalidReason").asText()).contains("payment with error 1644");
    }
}
