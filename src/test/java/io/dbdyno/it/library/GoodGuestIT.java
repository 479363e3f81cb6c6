package io.dbdyno.it.library;

import static io.dbdyno.it.library.Sql.value;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.Database;
import io.dbdyno.Experiment;
import io.dbdyno.Listener;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.it.support.TestServer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a run does to the JVM that it is a guest in. */
class GoodGuestIT {
    private final TestServer server = TestServer.shared();
    private final Target own = Target.jdbc(server.url(server.newDatabase()), server.user(), server.password());
    private final Set<Thread> threads = Thread.getAllStackTraces().keySet();
    private final Set<ProcessHandle> processes =
            ProcessHandle.current().children().collect(Collectors.toSet());
    private final Thread caller = Thread.currentThread();

    @TempDir
    Path out;

    @AfterEach
    void nothingIsLeft() throws InterruptedException {
        Thread.interrupted();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            // The JDK keeps the thread that waited for a child process for a minute.
            if (!threads.contains(thread) && !thread.getName().startsWith("process reaper")) {
                thread.join(5000);
                assertThat(thread.isAlive()).as(thread.getName()).isFalse();
            }
        }
        assertThat(ProcessHandle.current().children()).allMatch(processes::contains);
    }

    private Experiment brief(Workload workload) {
        return Experiment.of(workload)
                .on(own)
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofMillis(200))
                .trials(1)
                .out(out);
    }

    private static Workload.Builder selects() {
        return Workload.builder("selects").transaction("one", 1, (connection, random) -> value(connection, "SELECT 1"));
    }

    private static void assertInterrupted(Experiment experiment) {
        Result result = experiment.run();
        assertThat(Thread.interrupted())
                .as("%s %s", result.variant().invalidReasons(), result.json().substring(0, 200))
                .isTrue();
        assertThat(result.isValid()).isFalse();
        assertThat(result.variant().validTrials()).isZero();
    }

    @Test
    void itReportsToAListenerAndARegistryAndTakesItsMetersAway() {
        MeterRegistry registry = new SimpleMeterRegistry();
        List<String> heard = new CopyOnWriteArrayList<>();
        AtomicLong counted = new AtomicLong();
        Result result = brief(selects().build())
                .meters(registry)
                .listener(new Listener() {
                    @Override
                    public void trialStarted(String variant, int number, int total) {
                        heard.add(number + " of " + total);
                    }

                    @Override
                    public void tick(boolean measuring, double tps) {
                        heard.add("tick " + measuring);
                    }

                    @Override
                    public void trialEnded(String variant, boolean valid) {
                        heard.add("valid " + valid);
                        counted.set((long)
                                registry.get("dbdyno.transactions").counter().count());
                    }

                    @Override
                    public void ended(Result ended) {
                        heard.add("ended");
                    }
                })
                .run();

        assertThat(heard).containsExactly("1 of 1", "tick true", "valid true", "ended");
        assertThat(counted.get())
                .isPositive()
                .isCloseTo(
                        requireNonNull(result.variant().transactions().get("one")),
                        org.assertj.core.data.Offset.offset(2L));
        assertThat(registry.getMeters()).isEmpty();
    }

    @Test
    void anInterruptBreaksOffASetUpThatWaitsForTheServer() {
        AtomicBoolean slept = new AtomicBoolean();
        assertInterrupted(brief(selects()
                .setup((database, random) -> {
                    try (Connection connection = database.getConnection()) {
                        caller.interrupt();
                        value(connection, "DO SLEEP(120)");
                        slept.set(true);
                    }
                })
                .build()));
        assertThat(slept).isFalse();
    }

    @Test
    void anInterruptDuringALoadEndsTheEmbeddedServer() {
        // No other test loads this seed, so it is never in the cache.
        assertInterrupted(brief(Workload.of("tprocc").set("warehouses", 1))
                .seed(50_505)
                .on(Target.embedded())
                .listener(new Listener() {
                    @Override
                    public void progress(String task, long done, long total) {
                        if (done == 0 && total > 0) {
                            caller.interrupt();
                        }
                    }
                }));
    }

    @Test
    void afterAnInterruptedTrialADatabaseIsUpAndAsItWas() throws SQLException {
        try (Database database = Target.embedded().start()) {
            AtomicBoolean once = new AtomicBoolean();
            assertInterrupted(brief(Workload.builder("interrupting")
                            .setup("CREATE TABLE made (id INT)")
                            .transaction("once", 1, (connection, random) -> {
                                if (!once.getAndSet(true)) {
                                    caller.interrupt();
                                }
                            })
                            .build())
                    .on(database.target())
                    .duration(Duration.ofMinutes(10)));

            assertThat(value(database.dataSource(), "SHOW TABLES")).isEmpty();
            assertThat(value(database.dataSource(), "SELECT @@character_set_database"))
                    .isEqualTo("utf8mb4");
        }
    }
}
