package io.dbdyno.it.trial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.model.TrialRecord;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.trial.Site;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.BenchProcess;
import io.dbdyno.it.support.TestServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("alone")
class ProbesIT {
    private static TrialRecord run(TestServer server, Endpoint endpoint, List<Event> events, String... sql)
            throws InterruptedException {
        Settings settings = new Settings(Map.of(
                "workload.name",
                "statements",
                "workload.sql",
                List.of(sql),
                "users",
                2,
                "rampup",
                "0s",
                "duration",
                "2s"));
        return StatementWorkload.run(
                new TrialSpec(new Variant("v", "v", settings), 1, 1),
                new Site(
                        Engine.of(endpoint.url()).open(endpoint, false),
                        OptionalLong.of(server.pid()),
                        true,
                        Map.of(),
                        Optional.empty()),
                Context.silent().withEvents(events::add));
    }

    @Test
    void theServersFiguresTopsAndEvidenceFollowWhatTheUsersDid() throws Exception {
        // A user may stop while it holds the row. The other then gives up, and is not cancelled.
        Map<String, String> options = Map.of("performance_schema", "ON", "innodb_lock_wait_timeout", "2");
        try (TestServer server = TestServer.start(TestServer.defaultVersion(), options)) {
            server.execute(
                    "CREATE DATABASE p",
                    "CREATE TABLE p.t (a INT PRIMARY KEY, b INT)",
                    "INSERT INTO p.t VALUES (1, 0)",
                    "CREATE USER few@'%' IDENTIFIED BY 'few'",
                    "GRANT ALL ON p.* TO few@'%'");
            // Each user holds the one row for 10 ms, so nearly every update waits for the other.
            TrialRecord record = run(
                    server,
                    server.endpoint("p"),
                    new ArrayList<>(),
                    "BEGIN",
                    "UPDATE t SET b = b + 1",
                    "DO SLEEP(0.01)",
                    "COMMIT");
            Trial trial = record.trial();
            double commits = trial.byTransaction().get("t3").count();
            assertThat(trial.figures().get(Figures.SERVER_COMMITS) * trial.seconds())
                    .isCloseTo(commits, within(3.0));
            assertThat(trial.figures().get(Figures.SERVER_ROW_LOCK_WAITS) * trial.seconds())
                    .isBetween(commits / 5, commits + 3);
            assertThat(trial.figures().get(Figures.SERVER_REDO_BYTES)).isPositive();
            assertThat(record.series().columns())
                    .containsKeys(
                            "tps",
                            "p99",
                            Figures.HOST_CPU,
                            Figures.HOST_DISK_WRITE,
                            Figures.SERVER_BUFFER_POOL_READS,
                            Figures.SERVER_DIRTY_PAGES,
                            Figures.SERVER_CHECKPOINT_AGE,
                            Figures.SERVER_HISTORY_LIST_LENGTH);
            assertThat(trial.topStatements())
                    .filteredOn(top -> top.name().startsWith("UPDATE"))
                    .singleElement()
                    .satisfies(top -> assertThat((double) top.count()).isCloseTo(commits, within(4.0)));
            assertThat(trial.topWaits()).isNotEmpty();
            assertThat(record.evidence())
                    .containsKeys("host-cpu.txt", "host-kernel.txt", "host-memory.txt", "jvm.txt", "server.txt");
            assertThat(record.environment().get("host.kernel")).endsWith(System.getProperty("os.version"));

            List<Event> events = new CopyOnWriteArrayList<>();
            Trial unprivileged = run(server, new Endpoint(server.url("p"), "few", "few"), events, "DO 1")
                    .trial();
            assertThat(unprivileged.valid()).isTrue();
            assertThat(unprivileged.topStatements()).isEmpty();
            assertThat(events)
                    .anyMatch(event -> event instanceof Event.Notice notice
                            && notice.message().contains("performance_schema"));
        }
    }

    @Test
    @Tag("slow")
    void prometheusServesTheRunningTrial(@TempDir Path folder) throws Exception {
        try (BenchProcess run = BenchJar.in(folder)
                .start("run", "--warehouses", 1, "--rampup", "0s", "--duration", "5m", "--prometheus", 0)) {
            String line = run.awaitLine("Live figures are at http://127.0.0.1:");
            URL url = URI.create(line.substring(line.indexOf("http")).strip()).toURL();
            run.await(
                    "a transaction in the meters",
                    () -> Pattern.compile("(?m)^dbdyno_transactions_total [1-9]")
                            .matcher(scrape(url))
                            .find());
            assertThat(scrape(url)).contains("dbdyno_tps ", "dbdyno_trial{variant=\"users=2\"} 1");
            assertThat(BenchJar.in(folder)
                            .run("run", "--prometheus", url.getPort())
                            .expect(1)
                            .err())
                    .contains("free port");
            run.signal("TERM").waitForExit().expect(130);
        }
    }

    private static String scrape(URL url) {
        try (InputStream in = url.openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
