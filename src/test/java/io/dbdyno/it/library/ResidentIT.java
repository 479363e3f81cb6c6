package io.dbdyno.it.library;

import static io.dbdyno.it.library.Sql.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.dbdyno.Database;
import io.dbdyno.DbdynoException;
import io.dbdyno.Experiment;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An embedded server that stays up, with an application's pool on it. */
@Tag("slow")
class ResidentIT {
    private static Database database;
    private static HikariDataSource pool;

    @TempDir
    Path out;

    @BeforeAll
    static void start() throws SQLException {
        database = Target.embedded().start();
        pool = Sql.pool(database.url(), database.user(), database.password(), 3);
        value(pool, "CREATE TABLE note (id INT AUTO_INCREMENT PRIMARY KEY, text VARCHAR(20))");
        value(pool, "INSERT INTO note (text) VALUES ('snow \u2603')");
    }

    @AfterAll
    static void stop() {
        if (pool == null) {
            return;
        }
        pool.close();
        database.close();
        assertThatThrownBy(() -> Experiment.of(Workload.of("tprocc"))
                        .on(database.target())
                        .run())
                .hasMessageContaining("has been closed");
    }

    @AfterEach
    void holdsWhatItHeldBefore() throws SQLException {
        assertThat(value(pool, "SELECT GROUP_CONCAT(text) FROM note")).isEqualTo("snow \u2603");
    }

    private Experiment brief(Workload.Builder workload) {
        return Experiment.of(workload.build())
                .on(database.target())
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofMillis(300))
                .trials(1)
                .out(out);
    }

    @Test
    void aPoolRecoversAndEveryTrialStartsFromTheContentsAndTheSetUp() {
        AtomicLong added = new AtomicLong();
        List<String> waits = new CopyOnWriteArrayList<>();
        Result result = brief(Workload.builder("notes")
                        .setup((source, random) -> value(pool, "INSERT INTO note (text) VALUES ('set-up')"))
                        .call("add", 1, random -> {
                            value(pool, "INSERT INTO note (text) VALUES ('trial')");
                            added.incrementAndGet();
                        })
                        .check(
                                "two and this trial's",
                                connection -> waits.add(value(connection, "SELECT @@innodb_lock_wait_timeout"))
                                        && Long.parseLong(value(connection, "SELECT COUNT(*) FROM note"))
                                                == 2 + added.getAndSet(0)))
                .vary("server.innodb_lock_wait_timeout", 7, 9)
                .duration(Duration.ofSeconds(1))
                .run();

        assertThat(result.isValid())
                .as(
                        "%s",
                        result.variants().stream()
                                .map(each -> each.invalidReasons() + " " + each.firstErrors())
                                .toList())
                .isTrue();
        assertThat(result.variants())
                .hasSize(2)
                .allSatisfy(variant -> assertThat(variant.errors()).isEmpty());
        assertThat(waits).containsExactlyInAnyOrder("7", "9");
    }

    @Test
    void aFailedSetUpLeavesNoTrace() {
        assertThatThrownBy(brief(Workload.builder("broken")
                        .setup("DROP TABLE note", "NONSENSE")
                        .call("none", 1, random -> {}))::run)
                .isInstanceOf(DbdynoException.class)
                .hasMessageContaining("set-up of broken failed");
    }
}
