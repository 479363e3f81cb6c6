package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.model.Latency;
import io.dbdyno.internal.model.Trial;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(240)
class LocksAndStallsIT {
    @TempDir
    Path out;

    @AfterEach
    void noThreadIsLeft() throws InterruptedException {
        Scene.assertNoThreadIsLeft();
    }

    private static void assertOrdered(Latency latency) {
        assertThat(List.of(latency.min(), latency.p50(), latency.p90(), latency.p99(), latency.p999(), latency.max()))
                .isSorted();
    }

    @ParameterizedTest
    @MethodSource("io.dbdyno.it.faults.Case#matrix")
    void statementsBehindALockAreCancelledAndTheNextTrialHasNoneOfTheirSessions(Case what) throws Exception {
        Scene scene = new Scene(what);
        List<String> old = new ArrayList<>();
        try (Connection holder = scene.connect()) {
            scene.inFirstTrial(() -> {
                        Scene.lockRows(holder, what.locked());
                        old.addAll(scene.sessions());
                    })
                    .beforeSecondTrial(() -> {
                        assertThat(scene.sessions())
                                .filteredOn(old::contains)
                                .as("the holder, and the run's own lock")
                                .hasSize(2);
                        holder.rollback();
                    });

            List<Trial> trials = Scene.trials(scene.run(out));

            Trial held = trials.get(0);
            assertThat(held.invalidReason()).isIn(null, "no transaction completed");
            assertThat(held.figures().get("client.cancelled")).isPositive();
            assertThat(held.unfinished())
                    .isGreaterThanOrEqualTo(Long.parseLong(what.keys().get("users")));
            assertThat(held.latency().max()).isBetween(5000.0, 30_000.0);
            assertOrdered(held.latency());
            assertThat(trials.get(1).invalidReason()).isNull();
        }
    }

    @ParameterizedTest
    @MethodSource("io.dbdyno.it.faults.Dbms#engines")
    @Tag("full-matrix") // it waits 20 s for the counters
    void aLockOnAWholeTableIsWaitedForByName(String engine) throws Exception {
        Scene scene = new Scene(Case.tprocc(engine, "binary"));
        try (Connection holder = scene.connect()) {
            holder.setAutoCommit(false);
            scene.inFirstTrial(() -> Queries.execute(
                            holder, scene.server.isPostgres() ? "LOCK TABLE district" : "LOCK TABLES district WRITE"))
                    .whenWaitingFor("unlock the table district", holder::close);

            List<Trial> trials = Scene.trials(scene.run(out));

            assertThat(trials).extracting(Trial::valid).containsExactly(false, true);
            assertThat(trials.get(0).latency().max()).isBetween(5000.0, 60_000.0);
        }
    }

    @ParameterizedTest
    @MethodSource("io.dbdyno.it.faults.Case#matrix")
    void aStallThatBeganInTheRampUpIsShownWhole(Case what) throws Exception {
        Scene scene = new Scene(what).set("trials", "1");
        AtomicLong heldNanos = new AtomicLong();
        try (Connection holder = scene.connect()) {
            scene.inFirstTrial(() -> {
                        Scene.lockRows(holder, what.locked());
                        // The ramp-up lasts until this returns, and by then a user is waiting.
                        Thread.sleep(1500);
                        heldNanos.set(System.nanoTime());
                    })
                    .once(event -> event instanceof Event.Tick tick && tick.measuring(), () -> {
                        heldNanos.set(System.nanoTime() - heldNanos.get());
                        holder.rollback();
                    });

            Trial trial = Scene.trials(scene.run(out)).get(0);

            assertThat(trial.latency().max()).isGreaterThan(500 + heldNanos.get() / 1e6);
            assertThat(trial.figures()).doesNotContainKey("client.cancelled");
            assertOrdered(trial.latency());
        }
    }
}
