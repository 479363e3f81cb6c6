package io.dbdyno.it.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.Database;
import io.dbdyno.Experiment;
import io.dbdyno.Result;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The contract, for a database that stays up: it also holds afterwards what it held before, at the same URL. */
abstract class StartedContract extends LibraryContract {
    Database database;

    abstract Database start() throws Exception;

    @BeforeAll
    void fill() throws Exception {
        database = start();
        try (Connection connection = database.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE own AS SELECT 'snow \u2603' AS text");
        }
    }

    @AfterEach
    void holdsWhatItHeldBefore() throws SQLException {
        try (Connection connection = DriverManager.getConnection(database.url(), database.user(), database.password());
                Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery(
                        "SELECT text, (SELECT GROUP_CONCAT(table_name) FROM information_schema.tables WHERE table_schema = DATABASE()) FROM own")) {
            assertThat(row.next()).isTrue();
            assertThat(List.of(row.getString(1), row.getString(2))).containsExactly("snow \u2603", "own");
        }
    }

    @AfterAll
    void stop() throws Exception {
        if (database != null) {
            long before = leftovers();
            database.close();
            assertThat(leftovers()).isEqualTo(before - 1);
        }
    }

    @Test
    void experimentsFromTwoThreadsTakeTurns() throws Exception {
        List<String> calls = Collections.synchronizedList(new ArrayList<>());
        FutureTask<Result> second = new FutureTask<>(noting("second", calls, () -> {})::run);
        Thread other = new Thread(second);
        AtomicBoolean due = new AtomicBoolean(true);

        Result first = noting("first", calls, () -> {
                    if (due.getAndSet(false)) {
                        other.start();
                    }
                })
                .run();

        assertThat(List.of(first, second.get(3, TimeUnit.MINUTES))).allMatch(Result::isValid);
        assertThat(calls).isSorted().containsOnly("first", "second");
    }

    private Experiment noting(String name, List<String> calls, Runnable onCall) {
        return Experiment.of(Workload.builder(name)
                        .call("note", 1, random -> {
                            onCall.run();
                            calls.add(name);
                            Thread.sleep(20);
                        })
                        .build())
                .on(target())
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofSeconds(1))
                .trials(1)
                .out(folder);
    }

    @Override
    Target target() {
        return database.target();
    }
}
