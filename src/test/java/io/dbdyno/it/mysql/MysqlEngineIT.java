package io.dbdyno.it.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.dbdyno.internal.engine.Catalog;
import io.dbdyno.internal.engine.Counters;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SessionSettings;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.internal.workload.SqlScript;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MysqlEngineIT {
    private static final String PASSWORD = "a$b@c#d&e";

    private final TestServer server = TestMysql.shared();
    private final String name = server.newDatabase();
    private final String url = TestMysql.url(server, name);

    /** The server has never cached this account's login. */
    @BeforeEach
    void createAnAccountForTheDatabase() {
        server.execute(
                "CREATE USER " + name + " IDENTIFIED WITH caching_sha2_password BY '" + PASSWORD + "'",
                "GRANT ALL ON " + name + ".* TO " + name,
                "CREATE TABLE " + name + ".t (a INT PRIMARY KEY, b INT)");
    }

    @AfterEach
    void dropBoth() {
        server.execute("DROP DATABASE " + name, "DROP USER " + name);
    }

    @Test
    void eitherSchemeLeadsToTheEngineThatAnswers() {
        TestServer mariadb = TestServer.shared();
        String misnamed = TestMysql.url(mariadb, mariadb.newDatabase());

        assertThat(open(url.replace("mysql:", "mariadb:")).engine().name()).isEqualTo("mysql");
        assertThat(Engine.of(misnamed)
                        .open(new Endpoint(misnamed, mariadb.user(), mariadb.password()), false)
                        .engine()
                        .name())
                .isEqualTo("mariadb");
    }

    /** The last is what Testcontainers' MySQL container adds. */
    @ParameterizedTest
    @ValueSource(
            strings = {"", "?sslMode=PREFERRED", "?sslMode=DISABLED", "?useSSL=false&allowPublicKeyRetrieval=true"})
    void aFirstLoginOnLoopbackNeedsNoTls(String options) throws SQLException {
        assertThat(describe(open(url + options)))
                .containsEntry("transport", "tcp")
                .containsEntry("tls", "none");
    }

    @Test
    void aFirstLoginOnTheSocketNeedsNoOptions() throws SQLException {
        assertThat(describe(open("jdbc:mysql://localhost/" + name + "?localSocket=" + server.socket())))
                .containsEntry("transport", "socket");
    }

    @Test
    void withoutTlsOrTheKeyTheRefusalGivesTheFix() {
        assertThatThrownBy(() -> open(url + "?allowPublicKeyRetrieval=false"))
                .hasMessageContainingAll("caching_sha2_password", "serverRsaPublicKeyFile=FILE");
    }

    @Test
    void aRoleCountsOnceItIsActive() throws SQLException {
        String role = name + "_role";
        server.execute(
                "REVOKE ALL ON " + name + ".* FROM " + name,
                "GRANT SELECT ON " + name + ".* TO " + name,
                "CREATE ROLE " + role,
                "GRANT ALL ON " + name + ".* TO " + role,
                "GRANT " + role + " TO " + name);

        assertThatThrownBy(this::requireLoad).hasMessageContainingAll("lacks INSERT", role, "SET DEFAULT ROLE");
        server.execute("SET DEFAULT ROLE ALL TO " + name);
        requireLoad();
    }

    @Test
    void countersGiveTheWorkDoneAndNotTheCostOfReadingThem() throws SQLException {
        for (boolean mayWatch : List.of(false, true)) {
            server.execute(
                    "TRUNCATE " + name + ".t", (mayWatch ? "GRANT PROCESS" : "GRANT USAGE") + " ON *.* TO " + name);
            ServerDatabase database = open(url);
            try (Connection connection = database.connect()) {
                Counters counters = database.engine().counters(connection);
                Reading before = counters.read(connection);
                SqlScript.parse("""
                        INSERT INTO t VALUES (1, 0), (2, 0), (3, 0);
                        UPDATE t SET b = 1 WHERE a = 1;
                        DELETE FROM t WHERE a = 2;
                        SELECT SUM(b) FROM t;
                        COMMIT;
                        ROLLBACK;""").run(connection);
                Reading after = counters.read(connection);

                assertThat(after.since(before, 1))
                        .containsEntry(Figures.SERVER_TRANSACTIONS, 2.0)
                        .containsEntry(Figures.SERVER_ROWS_WRITTEN, 5.0)
                        .containsEntry(Figures.SERVER_ROWS_READ, 4.0)
                        .containsEntry(Figures.SERVER_STATEMENTS, 6.0)
                        .containsKeys(
                                Figures.SERVER_REDO_BYTES,
                                Figures.SERVER_CHECKPOINT_AGE,
                                Figures.SERVER_BUFFER_POOL_READS);
                assertThat(after.gauges().containsKey(Figures.SERVER_HISTORY_LIST_LENGTH))
                        .isEqualTo(mayWatch);
            }
        }
    }

    @Test
    void thePerformanceSchemaGivesTheStatementsOfThisDatabase() throws SQLException {
        server.execute("GRANT SELECT ON performance_schema.* TO " + name, "GRANT PROCESS ON *.* TO " + name);
        ServerDatabase database = open(url);
        try (Connection connection = database.connect()) {
            Queries.execute(connection, "DELETE FROM t WHERE a = 5");
            database.engine().counters(connection).read(connection);

            assertThat(database.engine()
                            .counters(connection)
                            .timeSpent(connection, true)
                            .statements()
                            .keySet())
                    .contains("DELETE FROM `t` WHERE `a` = ?")
                    .noneMatch(sql -> sql.matches("(?i).*(innodb_metrics|GLOBAL STATUS).*"));
        }
    }

    @Test
    void aSessionIsPutBackAsItWas() throws SQLException {
        String look =
                "SELECT @@sql_mode, @@time_zone, @@transaction_isolation, @@wait_timeout, @@sql_select_limit, @@long_query_time, @@character_set_results";
        ServerDatabase database = open(url);
        try (Connection connection = database.connect()) {
            Queries.execute(connection, "SET time_zone = '+03:00', wait_timeout = 777, character_set_results = NULL");
            List<List<String>> before = Queries.rows(connection, look);
            SessionSettings.Undo undo = database.engine().sessionSettings().remember(connection);
            Queries.execute(
                    connection,
                    "SET sql_mode = 'ANSI', time_zone = '-01:00', transaction_isolation = 'SERIALIZABLE', wait_timeout = 5,"
                            + " sql_select_limit = 1, long_query_time = 0.5, character_set_results = utf8mb4");
            server.execute("SET GLOBAL max_connections = @@max_connections + 1");
            try {
                undo.run();
            } finally {
                server.execute("SET GLOBAL max_connections = @@max_connections - 1");
            }

            assertThat(Queries.rows(connection, look)).isEqualTo(before);
        }
    }

    @Test
    void tellsConflictsFromLostConnections() throws SQLException {
        ServerDatabase database = open(url);
        Engine engine = database.engine();
        try (Connection holder = database.connect();
                Connection victim = database.connect()) {
            holder.setAutoCommit(false);
            Queries.execute(holder, "INSERT INTO t VALUES (1, 1)");

            assertThat(engine.classify(failure(victim, "SELECT a FROM t FOR UPDATE NOWAIT")))
                    .isEqualTo(Engine.ErrorKind.CONFLICT);
            engine.sessions()
                    .orElseThrow()
                    .kill(holder, engine.sessions().orElseThrow().id(victim));
            assertThat(engine.classify(failure(victim, "SELECT SLEEP(5) FROM DUAL WHERE SLEEP(5)")))
                    .isEqualTo(Engine.ErrorKind.CONNECTION_LOST);
        }
    }

    private static SQLException failure(Connection connection, String sql) {
        return (SQLException) catchThrowable(() -> Queries.execute(connection, sql));
    }

    private void requireLoad() throws SQLException {
        ServerDatabase database = open(url);
        try (Connection connection = database.connect()) {
            database.engine().catalog(connection).requireAccess(Catalog.Access.LOAD, List.of("t"), List.of("p"));
        }
    }

    private static Map<String, String> describe(ServerDatabase database) throws SQLException {
        try (Connection connection = database.connect()) {
            return database.engine().inspection().describe(connection);
        }
    }

    private ServerDatabase open(String address) {
        return Engine.of(address).open(new Endpoint(address, name, PASSWORD), false);
    }
}
