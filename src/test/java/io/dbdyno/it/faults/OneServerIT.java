package io.dbdyno.it.faults;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.model.Reached;
import io.dbdyno.internal.model.ResultFile;
import io.dbdyno.internal.model.Trial;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(240)
class OneServerIT {
    private static final Map<String, Dbms> SECOND = new HashMap<>();
    private static final Map<String, String> DATABASES = new HashMap<>();

    @TempDir
    Path out;

    @AfterAll
    static void stop() {
        SECOND.values().forEach(Dbms::close);
    }

    private static Dbms second(String engine) {
        return SECOND.computeIfAbsent(engine, Dbms::own);
    }

    /** One account has the same data on the shared server and on a second one. */
    private Scene onTwoServers(String engine) throws SQLException {
        boolean first = !DATABASES.containsKey(engine);
        String name = DATABASES.computeIfAbsent(engine, absent -> Dbms.newName());
        Scene scene = null;
        for (Dbms server : List.of(second(engine), Dbms.shared(engine))) {
            Dbms twin = new Dbms(engine, server.port(), name, "secret", any -> {}, () -> {});
            scene = new Scene(Case.pointSelects(engine), twin, name)
                    .set("rampup", "0s")
                    .set("duration", "200ms");
            if (first) {
                try (Connection admin = server.connect(name)) {
                    Queries.execute(
                            admin,
                            server.isPostgres()
                                    ? "CREATE USER " + name + " SUPERUSER PASSWORD 'secret'"
                                    : "GRANT ALL ON " + name + ".* TO " + name + " IDENTIFIED BY 'secret'");
                }
                scene.set("trials", "1").run(out.resolve("load" + server.port()));
            }
        }
        return requireNonNull(scene);
    }

    private static List<String> ports(Trial trial) {
        return trial.servers().stream()
                .map(server -> server.host().replaceFirst(".*:", ""))
                .toList();
    }

    private static String port(Dbms server) {
        return Integer.toString(server.port());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "postgresql"})
    void aTrialOnAnotherServerThanTheFirstIsInvalid(String engine) throws Exception {
        Scene scene = onTwoServers(engine).set("trials", "2");
        AtomicInteger target = new AtomicInteger(scene.server.port());
        ResultFile result;
        try (FaultyRelay relay = new FaultyRelay(target::get)) {
            result = scene.through(relay.port())
                    .once(
                            Event.TrialEnded.class::isInstance,
                            () -> target.set(second(engine).port()))
                    .run(out.resolve("run"));
        }

        List<Trial> trials = Scene.trials(result);
        assertThat(trials.get(0).invalidReason()).isNull();
        assertThat(trials.get(0).servers()).extracting(Reached::connections).containsExactly(3);
        assertThat(ports(trials.get(0))).containsExactly(port(scene.server));
        assertThat(trials.get(1).invalidReason()).contains("the server changed", ":" + port(second(engine)));
    }

    @ParameterizedTest
    @CsvSource({"mariadb,false", "mariadb,true", "postgresql,false", "postgresql,true"})
    void aBalancerMakesATrialInvalidUnlessItWasAskedFor(String engine, boolean asked) throws Exception {
        Scene scene = onTwoServers(engine).set("trials", "1").set("think-time", "1ms");
        List<Dbms> nodes = List.of(scene.server, second(engine));
        AtomicInteger turn = new AtomicInteger();
        Trial trial;
        try (FaultyRelay relay =
                new FaultyRelay(() -> nodes.get(turn.getAndIncrement() % 2).port())) {
            scene.through(relay.port()).set("target.several-servers", Boolean.toString(asked));
            trial = Scene.trials(scene.run(out.resolve("run"))).get(0);
        }

        assertThat(ports(trial)).containsExactlyInAnyOrder(port(nodes.get(0)), port(nodes.get(1)));
        if (asked) {
            assertThat(trial.invalidReason()).isNull();
            assertThat(trial.metrics()).containsKey("tps").doesNotContainKey("rowsReadPerTransaction");
            assertThat(trial.figures().keySet()).noneMatch(name -> name.startsWith("server."));
        } else {
            assertThat(trial.invalidReason()).contains("reached 2 servers", "target.several-servers");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:mariadb:loadbalance://%s/%s", "jdbc:postgresql://%s/%s?loadBalanceHosts=true"})
    void aLoadBalancingUrlAsksForSeveralServers(String url) throws Exception {
        String engine = url.split(":", -1)[1];
        Scene scene = onTwoServers(engine).set("trials", "2");
        String hosts = "127.0.0.1:" + port(scene.server) + ",127.0.0.1:" + port(second(engine));

        ResultFile result =
                scene.set("target.url", url.formatted(hosts, scene.database)).run(out.resolve("run"));

        assertThat(Scene.trials(result)).allMatch(Trial::valid);
        assertThat(result.variants().get(0).median()).doesNotContainKey("statementsPerTransaction");
        assertThat(result.notices()).anyMatch(notice -> notice.contains("several servers"));
    }

    @Test
    void aDriverThatFailsOverWithoutAnErrorIsFoundOut() throws Exception {
        Scene scene = onTwoServers("mariadb").set("trials", "1");
        Trial trial;
        try (FaultyRelay primary = new FaultyRelay(scene.server.port())) {
            scene.set(
                            "target.url",
                            "jdbc:mariadb:sequential://127.0.0.1:" + primary.port() + ",127.0.0.1:"
                                    + port(second("mariadb")) + "/" + scene.database + "?transactionReplay=true")
                    .once(Event.ClockStarted.class::isInstance, primary::close);
            trial = Scene.trials(scene.run(out.resolve("run"))).get(0);
        }

        assertThat(trial.invalidReason()).contains("reached 2 servers");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "mysql", "postgresql"})
    void theIdleControlConnectionIsReopened(String engine) throws Exception {
        Scene scene = new Scene(Case.pointSelects(engine)).set("trials", "1").set("sampling", "false");
        ResultFile result;
        try (FaultyRelay relay = new FaultyRelay(scene.server.port())) {
            result = scene.through(relay.port())
                    .inFirstTrial(() -> relay.cutBefore(2))
                    .run(out);
        }

        Trial trial = Scene.trials(result).get(0);
        assertThat(trial.invalidReason()).isNull();
        assertThat(trial.servers()).extracting(Reached::connections).containsExactly(4);
        assertThat(result.warnings()).noneMatch(warning -> warning.message().contains("Other clients"));
        if (!scene.server.isPostgres()) {
            assertThat(trial.metrics().get("statementsPerTransaction")).isCloseTo(1, within(0.001));
            assertThat(trial.metrics()).containsKey("rowsReadPerTransaction");
        }
    }
}
