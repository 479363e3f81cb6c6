package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.SessionList;
import io.dbdyno.internal.experiment.ExperimentRun;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.Trial;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(240)
@Tag("slow")
class LostConnectionsIT {
    private static final String MATRIX = "io.dbdyno.it.faults.Case#matrix";
    private static final String ENGINES = "io.dbdyno.it.faults.Dbms#engines";

    @TempDir
    Path out;

    @AfterEach
    void noThreadIsLeft() throws InterruptedException {
        Scene.assertNoThreadIsLeft();
    }

    private static void assertOnlyTheFirstIsInvalid(ResultFile result, String reason) {
        assertThat(result.status()).isEqualTo(ResultFile.Status.COMPLETE);
        assertThat(Scene.trials(result))
                .extracting(Trial::invalidReason)
                .satisfiesExactly(
                        first -> assertThat(first).containsPattern(reason),
                        second -> assertThat(second).isNull());
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void aRunWaitsForARestartedServerAndTakesItsLockAgainOrGivesUpAndIsResumed(String engine) throws Exception {
        try (Dbms server = Dbms.own(engine)) {
            CountDownLatch mayStart = new CountDownLatch(1);
            Scene scene = new Scene(Case.yaml(engine), server, Dbms.newName());
            scene.inFirstTrial(() -> stopUntil(server, mayStart))
                    .whenWaitingFor("to answer again", mayStart::countDown)
                    .beforeSecondTrial(() -> assertThatThrownBy(() ->
                                    new Scene(Case.yaml(engine), server, scene.database).run(out.resolve("rival")))
                            .hasMessageContaining("Another run of dbdyno"));
            assertOnlyTheFirstIsInvalid(scene.run(out.resolve("waits")), "lost its connection|could not be read");

            CountDownLatch later = new CountDownLatch(1);
            AtomicReference<Thread> restart = new AtomicReference<>();
            Scene impatient = new Scene(Case.yaml(engine), server, scene.database)
                    .set("target.patience", "300ms")
                    .inFirstTrial(() -> restart.set(stopUntil(server, later)));
            try {
                assertThatThrownBy(() -> impatient.run(out.resolve("gives up")))
                        .hasMessageContainingAll("still does not answer", "--resume");
            } finally {
                later.countDown();
                restart.get().join();
            }
            assertOnlyTheFirstIsInvalid(
                    impatient.resume(out.resolve("gives up")), "lost its connection|could not be read");
        }
    }

    private static Thread stopUntil(Dbms server, CountDownLatch mayStart) {
        CompletableFuture<Void> stopped = new CompletableFuture<>();
        Thread thread = new Thread(() -> server.restarter().accept(() -> {
            stopped.complete(null);
            assertThatCode(mayStart::await).doesNotThrowAnyException();
        }));
        thread.setDaemon(true);
        thread.start();
        stopped.join();
        return thread;
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    void aManagedServerThatIsKilledCostsOneTrial(String engine) {
        Map<String, String> keys = new HashMap<>(Case.yaml(engine).keys());
        keys.putAll(Map.of(
                "rampup",
                "200ms",
                "duration",
                "300ms",
                "trials",
                "2",
                "target.kind",
                "embedded",
                "target.engine",
                engine));
        if (engine.equals("mysql")) {
            keys.put("target.server-home", TestMysql.home().toString());
        } else if (engine.equals("postgresql")) {
            TestPostgres.settings();
        }
        Set<ProcessHandle> earlier = ProcessHandle.current().children().collect(Collectors.toSet());
        AtomicBoolean killed = new AtomicBoolean();

        ResultFile result = ExperimentRun.run(Scene.plan(keys), out, Scene.context("", event -> {
            if (event instanceof Event.Tick && !killed.getAndSet(true)) {
                ProcessHandle server = ProcessHandle.current()
                        .children()
                        .filter(child -> !earlier.contains(child))
                        .findFirst()
                        .orElseThrow();
                // Killed outright, PostgreSQL would leave shared memory on the machine.
                List<String> kill = List.of(
                        "sh",
                        "-c",
                        "kill -s $0 $1",
                        engine.equals("postgresql") ? "QUIT" : "KILL",
                        Long.toString(server.pid()));
                assertThatCode(() -> new ProcessBuilder(kill).start().waitFor()).doesNotThrowAnyException();
                server.onExit().join();
            }
        }));

        assertOnlyTheFirstIsInvalid(result, "lost its connection|could not be read");
        assertThat(result.notices()).anyMatch(notice -> notice.contains("ended by itself"));
        assertThat(ProcessHandle.current().children()).isSubsetOf(earlier);
    }

    @ParameterizedTest
    @MethodSource(MATRIX)
    void cutConnectionsCostOneTrialAndLeaveNoSession(Case what) throws Exception {
        Scene scene = new Scene(what);
        List<String> old = new ArrayList<>();
        try (FaultyRelay relay = new FaultyRelay(scene.server.port())) {
            scene.through(relay.port())
                    .inFirstTrial(() -> {
                        old.addAll(scene.sessions());
                        relay.cut();
                    })
                    .beforeSecondTrial(() -> assertThat(scene.sessions()).doesNotContainAnyElementsOf(old));

            assertOnlyTheFirstIsInvalid(scene.run(out), "lost its connection|could not be read");
        }
    }

    /** The other user and the watching connection go on, so all else about the trial looks sound. */
    @ParameterizedTest
    @MethodSource(MATRIX)
    void oneSilentlyDroppedConnectionMakesTheTrialInvalid(Case what) throws Exception {
        Scene scene = new Scene(what);
        try (FaultyRelay relay = new FaultyRelay(scene.server.port())) {
            scene.through(relay.port()).inFirstTrial(relay::dropNewest);

            assertOnlyTheFirstIsInvalid(scene.run(out), "lost its connection");
        }
    }

    @ParameterizedTest
    @MethodSource(ENGINES)
    @Tag("full-matrix") // it waits out every timeout, for a minute
    void aNetworkThatFallsWhollySilentHangsNothing(String engine) throws Exception {
        Scene scene = new Scene(Case.yaml(engine).with(Map.of("users", "8")));
        List<String> old = new ArrayList<>();
        try (FaultyRelay relay = new FaultyRelay(scene.server.port())) {
            scene.through(relay.port())
                    .inFirstTrial(() -> {
                        old.addAll(scene.sessions());
                        relay.dropAll();
                    })
                    .whenWaitingFor("to answer again", relay::mend)
                    .beforeSecondTrial(() -> assertThat(scene.sessions()).doesNotContainAnyElementsOf(old));

            assertOnlyTheFirstIsInvalid(scene.run(out), "no transaction completed|could not be read");
        }
    }

    @Test
    void aStrangerThatHasTheIdOfOurSessionAfterARestartIsNotKilled() throws Exception {
        try (Dbms server = Dbms.own("mariadb")) {
            Engine engine = Engine.of("jdbc:mariadb:");
            SessionList roster = new SessionList(engine);
            List<Long> ids = new ArrayList<>();
            List<Connection> open = new ArrayList<>();
            try {
                while (ids.size() < 10) {
                    open.add(DriverManager.getConnection(
                            server.url(server.port(), "?sslMode=disable"), server.user(), server.password()));
                    ids.add(engine.sessions().orElseThrow().id(open.get(ids.size())));
                }
                roster.enrol(open.get(0), ids);
                server.restarter().accept(() -> {});
                Connection stranger = DriverManager.getConnection(
                        server.url(server.port(), "?sslMode=disable"), server.user(), server.password());
                open.add(stranger);
                while (!ids.contains(engine.sessions().orElseThrow().id(stranger)) && open.size() < 40) {
                    stranger = DriverManager.getConnection(
                            server.url(server.port(), "?sslMode=disable"), server.user(), server.password());
                    open.add(stranger);
                }
                assertThat(ids).contains(engine.sessions().orElseThrow().id(stranger));

                open.add(server.connect("mysql"));
                assertThat(roster.dismiss(open.get(open.size() - 1), Duration.ofSeconds(5)))
                        .isTrue();

                assertThat(stranger.isValid(5)).isTrue();
            } finally {
                for (Connection connection : open) {
                    connection.close();
                }
            }
        }
    }
}
