package io.dbdyno.it.library;

import static io.dbdyno.it.library.Sql.value;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.zaxxer.hikari.HikariDataSource;
import io.dbdyno.BadInputException;
import io.dbdyno.Database;
import io.dbdyno.Experiment;
import io.dbdyno.Metric;
import io.dbdyno.Result;
import io.dbdyno.Summary;
import io.dbdyno.Target;
import io.dbdyno.Workload;
import io.dbdyno.it.support.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Experiments on an application's own pool, and set-ups on a server that is never reset. */
class DataSourceIT {
    private static final String SESSION =
            "SELECT CONCAT_WS(' ', @@autocommit, @@sql_mode, @@tx_isolation, @@wait_timeout, @@lock_wait_timeout, @@time_zone, @@in_transaction, RELEASE_ALL_LOCKS())";

    private final TestServer server = TestServer.shared();
    private final String url = server.url(server.newDatabase());
    private final HikariDataSource pool =
            Sql.pool(url + "&password=" + server.password(), server.user(), server.password(), 3);

    @TempDir
    Path out;

    @AfterEach
    void close() {
        try (pool) {
            assertThat(pool.isClosed()).isFalse();
            assertThat(pool.isRunning() ? pool.getHikariPoolMXBean().getActiveConnections() : 0)
                    .isZero();
        }
    }

    private Experiment brief(Workload workload, Workload... others) {
        return Experiment.of(workload, others)
                .on(Target.dataSource(pool))
                .users(1)
                .rampup(Duration.ZERO)
                .duration(Duration.ofMillis(200))
                .trials(1)
                .out(out);
    }

    private static Workload.Builder counting(String name, int step) {
        return Workload.builder(name)
                .setup("CREATE TABLE IF NOT EXISTS setups (n INT)", "INSERT INTO setups VALUES (" + step + ")")
                .transaction("read", 1, (connection, random) -> value(connection, "SELECT COUNT(*) FROM setups"));
    }

    private List<String> sessions() throws SQLException {
        try (Connection one = pool.getConnection();
                Connection two = pool.getConnection();
                Connection three = pool.getConnection()) {
            return List.of(value(one, SESSION), value(two, SESSION), value(three, SESSION));
        }
    }

    @Test
    void connectionsGoBackAsTheyCameAndThePasswordReachesNoFile() throws Exception {
        pool.setConnectionInitSql("SET time_zone = '+03:00', wait_timeout = 777");
        List<String> before = sessions();
        Set<String> used = ConcurrentHashMap.newKeySet();

        Result result = brief(counting("meddling", 1)
                        .transaction("meddle", 1, (connection, random) -> {
                            value(
                                    connection,
                                    "SET SESSION sql_mode = 'ANSI_QUOTES', time_zone = '-01:00', tx_isolation = 'SERIALIZABLE'");
                            used.add(value(connection, "SELECT CONNECTION_ID()"));
                        })
                        .build())
                .trials(2)
                .run();

        assertThat(result.isValid()).isTrue();
        assertThat(sessions()).isEqualTo(before);
        assertThat(value(
                        pool,
                        "SELECT COUNT(*) FROM information_schema.processlist WHERE id IN (" + String.join(",", used)
                                + ")"))
                .as("restored, not replaced")
                .isEqualTo(Integer.toString(used.size()));
        assertThat(value(pool, "SELECT COUNT(*) FROM setups")).isEqualTo("1");
        assertThat(result.json()).doesNotContainPattern("\"reset\" ?: ?true");
        assertThat(result.json()).doesNotContain("The server counted");
        try (Stream<Path> files = Files.walk(out)) {
            assertThat(files.filter(Files::isRegularFile))
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(file)
                            .content(java.nio.charset.StandardCharsets.ISO_8859_1)
                            .doesNotContain(server.password()));
        }
    }

    @Test
    void aPoolThatIsTooSmallIsRefusedUnlessTheCallsShareIt() {
        pool.setConnectionTimeout(1500);

        assertThatThrownBy(brief(counting("many", 1).build()).users(4)::run)
                .hasMessageContaining("4 users need 6 connections, but the DataSource gave 3");
        assertThat(brief(Workload.builder("calls")
                                .call("one", 1, random -> value(pool, "SELECT 1"))
                                .build())
                        .users(4)
                        .run()
                        .isValid())
                .isTrue();
    }

    @Test
    void differentSetUpsShareADatabaseOnlyIfTheyRunBeforeEveryTrial() throws SQLException {
        Experiment both = brief(counting("one", 1).build(), counting("ten", 10).build());

        assertThatThrownBy(both::run).isInstanceOf(BadInputException.class).hasMessageContaining("different set-ups");
        assertThat(value(pool, "SHOW TABLES")).isEmpty();

        Result result = both.set("target.reload", true).trials(2).run();
        assertThat(value(pool, "SELECT SUM(n) FROM setups")).isEqualTo("22");
        assertThat(result.json()).doesNotContainPattern("\"reset\" ?: true");
    }

    @Test
    void targetsAreNamedByWhatSetsThemApartAndTheSameSetUpRunsOnce() throws SQLException {
        try (Database direct = Target.jdbc(server.url(server.newDatabase()), server.user(), server.password())
                        .start();
                Database pooled = Target.dataSource(pool).start()) {
            Result result = brief(counting("a", 1).build(), counting("b", 1).build())
                    .on(direct.target().as("direct"), pooled.target())
                    .run();

            assertThat(result.variants())
                    .extracting(Summary::name)
                    .containsExactly("a direct", "a data-source", "b direct", "b data-source");
            assertThat(value(direct.dataSource(), "SELECT COUNT(*) FROM setups"))
                    .isEqualTo("1");
            assertThat(pooled.url()).doesNotContain(server.password());
        }
    }

    @Test
    void workPerTransactionLeavesOutTheSamplingQueries() {
        Result result = brief(Workload.builder("slow")
                        .transaction("sleep", 1, (connection, random) -> value(connection, "DO SLEEP(0.7)"))
                        .build())
                .duration(Duration.ofMillis(2500))
                .run();

        Summary slow = result.variant();
        long completed = requireNonNull(slow.transactions().get("sleep"));
        assertThat(slow.median(Metric.STATEMENTS).orElseThrow() * completed)
                .as("those that ended, and one in flight")
                .isBetween(completed - 0.01, completed + 1.01);
    }

    @Test
    void rowsAreLoadedWithoutLoadDataLocal() throws Exception {
        Path file = Files.writeString(out.resolve("items.yaml"), """
    setup:
      - CREATE TABLE item (id INT PRIMARY KEY)
    rows:
      item: {count: 500, columns: {id: sequence}}
    transactions:
      count: {sql: SELECT COUNT(*) FROM item}
    """);
        List<String> before = sessions();

        Result result = brief(Workload.file(file)).run();

        assertThat(result.isValid()).isTrue();
        assertThat(result.notices()).anyMatch(notice -> notice.contains("Loading by INSERT"));
        assertThat(value(pool, "SELECT SUM(id) FROM item")).isEqualTo("125250");
        assertThat(sessions()).isEqualTo(before);
    }
}
