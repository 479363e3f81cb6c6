package io.dbdyno.it.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.Counters;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Reading;
import io.dbdyno.it.support.TestServer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EngineIT {
    private final TestServer server = TestServer.shared();
    private final Account account = Account.create(server, "ALL");
    private final Engine engine = Engine.of(account.url());

    @AfterEach
    void dropTheAccount() {
        account.close();
    }

    @Test
    void createsAMissingDatabaseOnlyWhenAskedAndAllowed() throws Exception {
        assertThatThrownBy(() -> engine.open(new Endpoint(account.url(), account.user(), Account.PASSWORD), false))
                .hasMessageContaining("There is no database " + account.database());
        assertThatThrownBy(() -> account.open(account.url() + "x")).hasMessageContaining("may not use or create");

        account.open();
        assertThat(account.column("SELECT @@character_set_database")).containsExactly("latin1");
    }

    @Test
    void recordsTheTransport() throws Exception {
        assertThat(describe(account.open())).containsEntry("transport", "tcp").containsEntry("tls", "none");
        assertThat(describe(account.open(account.socketUrl()))).containsEntry("transport", "socket");
    }

    @Test
    void usesTlsWithAPrivateCertificateAndRecordsTheCipher(@TempDir Path folder) throws Exception {
        Certificate certificate = Certificate.create(folder);
        List<String> files = List.of("--ssl-cert=" + certificate.file(), "--ssl-key=" + certificate.key());
        try (TestServer secure = TestServer.start(TestServer.defaultVersion(), Map.of("ssl", "1"), files);
                Account tenant = Account.create(secure, "ALL")) {
            secure.execute("ALTER USER " + tenant.user() + " REQUIRE SSL");
            String verified = tenant.url() + "?sslMode=verify-full&serverSslCert=";
            Path stranger = Certificate.create(Files.createDirectory(folder.resolve("other")))
                    .file();

            assertThat(describe(tenant.open(verified + certificate.file())).get("tls"))
                    .containsAnyOf("AES", "CHACHA");
            assertThatThrownBy(() -> tenant.open(verified + stranger)).hasMessageContaining("serverSslCert=FILE");
            assertThatThrownBy(tenant::open).hasMessageContaining("If the account requires TLS");
        }
    }

    @Test
    void aServerWithoutTlsIsRefusedWithTheFix() {
        assertThatThrownBy(() -> account.open(account.url() + "?sslMode=verify-full"))
                .hasMessageContainingAll("does not offer TLS", "sslMode=disable");
    }

    @Test
    void aBadOptionIsBadInput() {
        assertThatThrownBy(() -> account.open(account.url() + "?sslMode=SOMETIMES"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("SOMETIMES");
    }

    @Test
    void aServerThatDoesNotAnswerIsNamed(@TempDir Path folder) throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"))) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            assertThatThrownBy(() -> account.open("jdbc:mariadb://" + address + "/db?connectTimeout=200"))
                    .hasMessageContaining("Cannot reach a server at " + address);
        }
        assertThatThrownBy(() -> account.open("jdbc:mariadb://localhost/db?localSocket=" + folder.resolve("none")))
                .hasMessageContaining("Cannot reach a server at " + folder.resolve("none"));
    }

    @Test
    void anOrdinaryConnectionServesNoLocalFileWhateverTheUrlSays(@TempDir Path folder) throws Exception {
        Path file = Files.writeString(folder.resolve("rows"), "1\n");
        try (Connection connection =
                        account.open(account.url() + "?ALLOWLOCALINFILE=true").connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (a INT)");

            assertThatThrownBy(() -> statement.execute("LOAD DATA LOCAL INFILE '" + file + "' INTO TABLE t"))
                    .isInstanceOf(SQLException.class);
        }
        assertThat(account.column("SELECT a FROM t")).isEmpty();
    }

    @Test
    void statementsArePreparedOnTheServer() throws Exception {
        try (Connection connection = account.open().connect();
                PreparedStatement status = connection.prepareStatement(
                        "SELECT variable_value FROM information_schema.session_status WHERE variable_name = ?")) {
            status.setString(1, "COM_STMT_EXECUTE");
            ResultSet row = status.executeQuery();
            row.next();

            assertThat(row.getInt(1)).isEqualTo(1);
        }
    }

    @Test
    void rowCountersAreAbsentWhereATableIsPartitioned() throws Exception {
        try (Connection connection = account.open().connect()) {
            account.execute("CREATE TABLE t (a INT PRIMARY KEY) PARTITION BY HASH (a) PARTITIONS 2");

            assertThat(engine.counters(connection).read(connection).counters())
                    .containsKeys(Figures.SERVER_TRANSACTIONS, Figures.SERVER_STATEMENTS)
                    .doesNotContainKeys(Figures.SERVER_ROWS_READ, Figures.SERVER_ROWS_WRITTEN);
        }
    }

    @Test
    void countersGiveTheWorkDoneAndNotTheCostOfReadingThem() throws Exception {
        try (Connection connection = account.open().connect();
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE t (a INT PRIMARY KEY, b INT)");
            statement.execute("INSERT INTO t VALUES (0, 0)");
            Counters counters = engine.counters(connection);
            Reading before = counters.read(connection);
            for (String sql : List.of(
                    "INSERT INTO t VALUES (1, 0), (2, 0), (3, 0)",
                    "UPDATE t SET b = 1 WHERE a = 1",
                    "DELETE FROM t WHERE a = 2",
                    "SELECT SUM(b) FROM t",
                    "COMMIT",
                    "ROLLBACK")) {
                statement.execute(sql);
            }

            assertThat(counters.read(connection).since(before, 1))
                    .containsEntry(Figures.SERVER_TRANSACTIONS, 2.0)
                    .containsEntry(Figures.SERVER_ROWS_WRITTEN, 5.0)
                    .containsEntry(Figures.SERVER_ROWS_READ, 5.0)
                    .containsEntry(Figures.SERVER_STATEMENTS, 6.0);
        }
    }

    @Test
    void tellsConflictsFromLostConnectionsAndOtherErrors() throws Exception {
        ServerDatabase database = account.open();
        account.execute("CREATE TABLE t (a INT PRIMARY KEY)", "INSERT INTO t VALUES (1)");
        try (Connection holder = database.connect();
                Connection victim = database.connect();
                Statement holding = holder.createStatement();
                Statement statement = victim.createStatement()) {
            assertThat(failure(statement, "INSERT INTO t VALUES (1)")).isEqualTo("OTHER 1062");
            holder.setAutoCommit(false);
            holding.execute("DELETE FROM t");
            assertThat(failure(statement, "SELECT a FROM t FOR UPDATE NOWAIT")).isEqualTo("CONFLICT 1205");
            engine.sessions()
                    .orElseThrow()
                    .kill(holder, engine.sessions().orElseThrow().id(victim));
            assertThat(failure(statement, "SELECT 1")).startsWith("CONNECTION_LOST");
            engine.sessions().orElseThrow().kill(holder, Integer.MAX_VALUE);
        }
    }

    private String failure(Statement statement, String sql) {
        try {
            statement.execute(sql);
            return "none";
        } catch (SQLException e) {
            return engine.classify(e) + " " + Engine.errorCode(e);
        }
    }

    private Map<String, String> describe(ServerDatabase database) throws SQLException {
        try (Connection connection = database.connect()) {
            return engine.inspection().describe(connection);
        }
    }
}
