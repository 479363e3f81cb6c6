package io.dbdyno.it.released;

import static io.dbdyno.it.released.Released.FILES;
import static io.dbdyno.it.released.Released.assertKept;
import static io.dbdyno.it.released.Released.fields;
import static io.dbdyno.it.released.Released.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.it.support.BenchJar;
import io.dbdyno.it.support.InProcess;
import io.dbdyno.it.support.ServerFixture;
import io.dbdyno.it.support.TestPostgres;
import io.dbdyno.it.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Databases that the release loaded are known by their marks, and are used without a new load. */
class ReleasedDatabasesIT {
    @TempDir
    Path folder;

    private ServerFixture server;
    private String database;
    private List<Object> workload;

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "postgresql"})
    void sysbenchTablesAreRunCheckedAndCleaned(String engine) throws Exception {
        restore(engine, "sysbench", "--workload", "oltp_read_only", "--set", "workload.table-size=20");
        server.executeIn(database, "UPDATE sbtest1 SET pad = 'kept'");

        assertKept(
                "check", json("databases/check.json"), call("check").expect(0).json());
        assertThat(fields(call("load").expect(0).json())).contains(".ready", ".workload", ".size", ".url");
        runOneTrial();

        assertThat(count("sbtest1 WHERE pad = 'kept'")).isEqualTo(20);
        server.executeIn(database, "DELETE FROM sbtest1");
        call("check").expect(3);
        assertKept(
                "clean", json("databases/clean.json"), call("clean").expect(0).json());
    }

    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "postgresql"})
    void aWorkloadFilesTablesAreRunCheckedAndCleaned(String engine) throws Exception {
        restore(engine, "notes", "--workload", FILES.resolve("notes.yaml"));
        server.executeIn(database, "UPDATE note SET author = 99");

        call("check").expect(0);
        runOneTrial();

        assertThat(count("note WHERE author = 99")).isEqualTo(20);
        assertThat(call("clean").expect(0).json().get("removed"))
                .map(JsonNode::asText)
                .containsExactly("note");
    }

    /** The dump has no rows. Under a mark of another size or layout, the refusal would name that instead. */
    @ParameterizedTest
    @ValueSource(strings = {"mariadb", "postgresql"})
    void tproccsTablesAndProceduresAreKnownAsLoadedAndCleaned(String engine) throws Exception {
        restore(engine, "tprocc", "--warehouses", 1);

        assertThat(call("load").toString()).doesNotContain("loading", "layout");
        assertThat(count("item")).isZero();
        assertThat(call("clean").expect(0).json().get("removed")).hasSize(9 + 5);
    }

    private void restore(String engine, String dump, Object... options) throws IOException, SQLException {
        server = engine.equals("mariadb") ? TestServer.shared() : TestPostgres.shared();
        database = server.newDatabase();
        workload = List.of(options);
        try (Connection connection = DriverManager.getConnection(
                        server.url(database) + "&allowMultiQueries=true", server.user(), server.password());
                Statement statement = connection.createStatement()) {
            statement.execute(Files.readString(FILES.resolve("databases/" + engine + "/" + dump + ".sql")));
        }
    }

    private void runOneTrial() {
        JsonNode result = call("run", "--users=1", "--rampup=0", "--duration=300ms", "--trials=1", "--out", folder)
                .expect(0)
                .json();
        assertThat(result.at("/variants/0/trials/0/transactions").asLong()).isPositive();
    }

    private BenchJar.Outcome call(Object... command) {
        return InProcess.run(
                Map.of("BENCH_DB_PASSWORD", server.password()),
                Stream.of(
                                List.of(command),
                                workload,
                                List.of("--json", "--url", server.url(database), "--db-user", server.user()))
                        .flatMap(List::stream)
                        .toArray());
    }

    private long count(String rows) throws SQLException {
        try (Connection connection = server.connect(database);
                Statement statement = connection.createStatement();
                ResultSet counted = statement.executeQuery("SELECT COUNT(*) FROM " + rows)) {
            counted.next();
            return counted.getLong(1);
        }
    }
}
