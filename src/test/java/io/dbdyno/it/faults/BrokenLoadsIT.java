package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.RowSource;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.model.StoredResult;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.internal.workload.load.Chunk;
import io.dbdyno.internal.workload.load.ChunkQueue;
import io.dbdyno.internal.workload.load.ParallelLoad;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.BenchProcess;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Loads and results that run out of connections or of disk. Only a small folder or a capped file is ever filled. */
@Timeout(240)
class BrokenLoadsIT {
    @TempDir
    Path out;

    /** Enough rows that the load is still under way when its first progress is told. */
    private static Case large(String engine) {
        return Case.yaml(engine)
                .with(Map.of("workload.scale", "1000", "trials", "1", "rampup", "0s", "duration", "200ms"));
    }

    static Stream<Case> loads() {
        return Dbms.FULL
                ? Case.matrix().stream()
                        .filter(each -> each.keys()
                                .getOrDefault("workload.calls", "binary")
                                .equals("binary"))
                        .map(each ->
                                each.data().equals("yaml") ? large(each.engine()) : each.with(Map.of("trials", "1")))
                : Stream.of(large("mariadb"));
    }

    @ParameterizedTest
    @MethodSource("loads")
    void aKilledLoaderIsAnErrorThatSaysSoAndTheNextLoadStartsAfresh(Case what) throws Exception {
        Dbms server = Dbms.shared(what.engine());
        Scene scene = new Scene(what, server, Dbms.newName());
        AtomicBoolean going = new AtomicBoolean(true);
        AtomicLong killedAt = new AtomicLong();
        FutureTask<Boolean> killer = new FutureTask<>(() -> {
            try (Connection connection = scene.connect()) {
                while (going.get()) {
                    List<List<String>> loaders = Queries.rows(
                            connection,
                            server.isPostgres()
                                    ? "SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'COPY%'"
                                    : "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info RLIKE '^(LOAD|INSERT)'");
                    if (!loaders.isEmpty()) {
                        Engine.of(server.url(server.port(), ""))
                                .sessions()
                                .orElseThrow()
                                .kill(connection, Long.parseLong(loaders.get(0).get(0)));
                        killedAt.compareAndSet(0, System.nanoTime());
                    }
                }
            }
            return true;
        });
        scene.execute("SELECT 1");
        new Thread(killer).start();
        try {
            assertThatThrownBy(() -> scene.run(out.resolve("killed")))
                    .isInstanceOf(DbdynoException.class)
                    .hasMessageContainingAll("The load into", "lost or killed");
            assertThat(Duration.ofNanos(System.nanoTime() - killedAt.get()))
                    .as("left to TCP, it can take two minutes")
                    .isLessThan(Duration.ofSeconds(20));
        } finally {
            going.set(false);
            killer.get();
        }
        Scene.assertNoThreadIsLeft();

        assertThat(scene.run(out.resolve("again")).anyTrialInvalid()).isFalse();
        assertThat(scene.steps).anyMatch(step -> step.contains("half-loaded"));
    }

    @Test
    void aFullTablespaceIsNamedAndTheNextLoadRecoversOnceThereIsRoom() {
        List<String> capped = List.of(
                "--innodb-file-per-table=0",
                "--innodb-data-file-path=ibdata1:12M:autoextend:max:20M",
                "--innodb-autoextend-increment=1");
        TestServer limited = TestServer.start(TestServer.defaultVersion(), Map.of(), capped);
        try (Dbms server = Dbms.of("mariadb", limited)) {
            Scene scene = new Scene(large("mariadb"), server, Dbms.newName());

            assertThatThrownBy(() -> scene.run(out.resolve("full"))).hasMessageContaining("disk or tablespace is full");

            // Dropping the half-loaded tables would free their pages only when the server next purges.
            limited.restartPlain();
            assertThat(scene.set("workload.scale", "1")
                            .run(out.resolve("small"))
                            .anyTrialInvalid())
                    .isFalse();
            assertThat(scene.steps).anyMatch(step -> step.contains("half-loaded"));
        }
    }

    /** The relay stands for a full socket buffer, behind which a loader does not hear that it was killed. */
    @Test
    void aKilledLoaderThatHearsNothingIsFoundInTheProcessList() throws Exception {
        Scene scene = new Scene(Case.yaml("mariadb"), Dbms.shared("mariadb"), Dbms.newName());
        scene.execute("CREATE TABLE t (n INT)");
        try (FaultyRelay relay = new FaultyRelay(scene.server.port())) {
            String url = scene.server.url(relay.port(), scene.database);
            ServerDatabase database =
                    Engine.of(url).open(new Endpoint(url, scene.server.user(), scene.server.password()), false);
            RowSource killing = row -> {
                relay.dropNewest();
                assertThatCode(() -> scene.execute("KILL "
                                + scene.column(
                                                "SELECT id FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE 'LOAD%'")
                                        .get(0)))
                        .doesNotThrowAnyException();
                return false;
            };

            assertThatThrownBy(() -> load(database, killing, Duration.ofMinutes(1)))
                    .hasMessageContaining("ended a loader's connection");
        }
    }

    private static void load(ServerDatabase database, RowSource rows, Duration patience) throws Exception {
        Chunk chunk = new Chunk(new BulkLoad.Destination("t", List.of("n"), true), 1, rows);
        ParallelLoad.run(
                database.engine().bulkLoad(database, Context.silent()),
                new ChunkQueue("t", 1, List.of(chunk).iterator()),
                1,
                patience,
                Context.silent());
    }

    @Test
    void aLoadOfWhichTheServerTakesNothingIsGivenUp() throws Exception {
        Scene scene = new Scene(Case.yaml("mariadb"), Dbms.shared("mariadb"), Dbms.newName());
        scene.execute("CREATE TABLE t (n INT)");
        Endpoint endpoint = TestServer.shared().endpoint(scene.database);
        ServerDatabase database = Engine.of(endpoint.url()).open(endpoint, false);
        try (Connection holder = scene.connect()) {
            Queries.execute(holder, "LOCK TABLES t WRITE");

            assertThatThrownBy(() -> load(database, row -> false, Duration.ofMillis(500)))
                    .hasMessageContaining("took no row");
        }
    }

    /** Writing to {@code /dev/full} fails as on a full disk. */
    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskUnderTheResultsLeavesTheEarlierOnesAndTheRunIsResumed() throws Exception {
        AtomicReference<String> first = new AtomicReference<>();
        Scene scene = new Scene(Case.yaml("mariadb")).set("rampup", "0s").set("duration", "200ms");
        scene.beforeSecondTrial(() -> {
            first.set(Files.readString(out.resolve("trials/variant-1-trial-1.json")));
            for (String draft : List.of("trials/.variant-1-trial-2.json.tmp", ".result.json.tmp")) {
                Files.createSymbolicLink(out.resolve(draft), Path.of("/dev/full"));
            }
        });

        assertThatThrownBy(() -> scene.run(out))
                .hasMessageContainingAll("Cannot write", "trial-2.json", "intact", "free space");

        assertThat(Scene.trials(StoredResult.read(out).result())).hasSize(1);
        assertThat(Scene.trials(scene.resume(out))).extracting(Trial::valid).containsExactly(true, true);
        assertThat(out.resolve("trials/variant-1-trial-1.json")).hasContent(first.get());
    }

    @ParameterizedTest
    @MethodSource("io.dbdyno.it.faults.Dbms#engines")
    @EnabledOnOs(OS.LINUX)
    void aCacheThatFillsDuringALoadIsNamedAndLeftEmptyForTheNextRun(String engine) throws Exception {
        Path cache = Files.createDirectory(out.resolve("cache"));
        Files.setPosixFilePermissions(out, PosixFilePermissions.fromString("rwxr-xr-x"));
        List<Object> run = new ArrayList<>(List.of(
                "run",
                "--workload",
                large(engine).keys().get("workload.file"),
                "--users",
                1,
                "--trials",
                1,
                "--rampup",
                "0s",
                "--duration",
                "200ms",
                "--set",
                "workload.scale=1000",
                "--set",
                "target.engine=" + engine));
        switch (engine) {
            case "mysql" -> run.addAll(List.of("--set", "target.server-home=" + TestMysql.home()));
            case "postgresql" -> TestPostgres.settings();
            default -> TestServer.settings(TestServer.Version.INSTALLED);
        }
        boolean mounts = !Boolean.getBoolean("no.namespaces")
                && succeeds("unshare", "-m", "mount", "-t", "tmpfs", "none", cache.toString());
        String script = Path.of(
                        System.getProperty("project.root"), "src/test/resources/io/dbdyno/it/faults/fill-cache.sh")
                .toString();

        try (BenchProcess process = BenchJar.in(out)
                .env("BENCH_CACHE_DIR", cache.toString())
                .env("AGAIN", Boolean.toString(Dbms.FULL))
                .startUnder(
                        mounts ? List.of("unshare", "-m", "sh", script, "mount") : List.of("sh", script, "limit"),
                        run.toArray())) {
            BenchJar.Outcome outcome = process.waitForExit().expect(0);

            assertThat(outcome.out())
                    .as("%s", outcome)
                    .contains("the first run exited with 1", "files left in the cache: 0");
            assertThat(outcome.err().replaceAll("\\s+", " "))
                    .containsPattern(
                            mounts
                                    ? "filled up during the load|No space left"
                                    : "error: .*(?i)(too large|full|size|signal|status 153)");
        }
    }

    private static boolean succeeds(String... command) throws InterruptedException {
        try {
            return new ProcessBuilder(command)
                            .redirectErrorStream(true)
                            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                            .start()
                            .waitFor()
                    == 0;
        } catch (IOException absent) {
            return false;
        }
    }
}
