package io.dbdyno.it.embedded;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.mariadb.MariadbKind;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.Placement;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.embedded.EmbeddedHost;
import io.dbdyno.internal.target.embedded.EmbeddedServer;
import io.dbdyno.it.support.TestServer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServerIT {
    @TempDir
    Path temp;

    @ParameterizedTest
    @EnumSource(TestServer.Version.class)
    void theOnlyAccountThatCanLogInHasAPasswordThatIsInNoFileOrCommandLine(TestServer.Version version)
            throws Exception {
        TestServer server = TestServer.start(version, Map.of());
        try (server;
                Connection connection = server.connect()) {
            assertThat(
                            value(
                                    connection,
                                    "SELECT GROUP_CONCAT(user) FROM mysql.global_priv WHERE JSON_VALUE(priv, '$.account_locked') IS NULL"))
                    .isEqualTo("dbdyno");
            assertThat(value(connection, "SELECT @@bind_address")).isEqualTo("127.0.0.1");
            assertThatThrownBy(() -> DriverManager.getConnection(server.url(""), "root", ""))
                    .hasMessageContaining("Access denied");
            assertThat(ProcessHandle.of(server.pid())
                            .orElseThrow()
                            .info()
                            .commandLine()
                            .orElseThrow())
                    .contains("mariadbd")
                    .doesNotContain(server.password());
            Path folder = Path.of(value(connection, "SELECT @@datadir")).getParent();
            for (Map.Entry<String, Long> file : Folders.sizes(folder).entrySet()) {
                Path path = folder.resolve(file.getKey());
                if (Files.isRegularFile(path) && file.getValue() < 5_000_000) {
                    assertThat(Files.readString(path, ISO_8859_1).contains(server.password()))
                            .as(file.getKey())
                            .isFalse();
                }
            }
        }
    }

    @Test
    void anOptionValueReachesTheServerAsText() throws Exception {
        String text = "SET @a = 'x \\\\ \" # y';\nport=1 ";
        try (TestServer server = TestServer.start(
                        TestServer.defaultVersion(), Map.of("init-connect", text, "log_bin", "OFF", "sql_mode", ""));
                Connection connection = server.connect()) {
            assertThat(value(connection, "SELECT @@init_connect")).isEqualTo(text);
            assertThat(value(connection, "SELECT @@log_bin + 0")).isEqualTo("0");
            assertThat(value(connection, "SELECT @@global.sql_mode")).isEmpty();
        }
    }

    @Test
    void aRestoreUndoesWritesAndKeepsTheUrlInALongFolderWithSpaces() throws Exception {
        Context context = TestServer.context();
        Path parent = temp.resolve("a long name ".repeat(10) + "#1");
        Placement placement;
        long pid;
        try (Binaries binaries = new MariadbKind().find(Settings.EMPTY, context);
                EmbeddedServer server = EmbeddedServer.create(parent, EmbeddedHost.LOOPBACK, context)) {
            ServerConfig config =
                    new ServerConfig(binaries, ServerOptions.NONE.with("innodb_log_file_size", "16M"), 400);
            placement = server.placement();
            server.initialise(config);
            server.start(config);
            Endpoint endpoint = server.endpoint("");
            execute(endpoint, "CREATE DATABASE d", "CREATE TABLE d.t (n INT)", "INSERT INTO d.t VALUES (7)");
            server.stop();
            Files.move(placement.data(), temp.resolve("saved"));

            server.restore(temp.resolve("saved"));
            server.start(config);
            execute(endpoint, "UPDATE d.t SET n = 8");
            server.restore(temp.resolve("saved"));
            server.start(config);

            try (Connection connection =
                    DriverManager.getConnection(endpoint.url(), endpoint.user(), endpoint.password())) {
                assertThat(value(connection, "SELECT n FROM d.t")).isEqualTo("7");
                assertThat(value(connection, "SELECT @@max_connections")).isEqualTo("400");
            }
            pid = server.pid().orElseThrow();
            Thread.currentThread().interrupt();
        } finally {
            assertThat(Thread.interrupted()).as("closing keeps the interrupt").isTrue();
        }
        assertThat(ProcessHandle.of(pid).flatMap(process -> process.info().command()))
                .isEmpty();
        assertThat(parent).isEmptyDirectory();
        assertThat(placement.socket().getParent()).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(TestServer.Version.class)
    void aServerThatWillNotStartIsReportedWithTheCauseFromItsLog(TestServer.Version version) {
        TestServer.settings(version);
        assertThatThrownBy(() -> TestServer.start(version, Map.of("innodb_no_such_thing", "3")))
                .isInstanceOf(DbdynoException.class)
                .hasMessageContaining("did not start")
                .hasMessageContaining("unknown variable 'innodb_no_such_thing=3'");
    }

    private static void execute(Endpoint endpoint, String... sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(endpoint.url(), endpoint.user(), endpoint.password());
                Statement statement = connection.createStatement()) {
            for (String each : sql) {
                statement.execute(each);
            }
        }
    }

    private static String value(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            assertThat(rows.next()).isTrue();
            return rows.getString(1);
        }
    }
}
