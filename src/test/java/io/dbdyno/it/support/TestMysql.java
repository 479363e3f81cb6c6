package io.dbdyno.it.support;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.mysql.MysqlKind;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A real MySQL for tests: the one in {@code TEST_MYSQL_HOME}, or else the one that {@code .ci/tools} installs, or else
 * the machine's own. Where there is none the test is skipped, or fails if {@code CI=true}.
 */
public final class TestMysql {
    private TestMysql() {}

    /** The settings that choose its binaries for a managed server. */
    public static Settings settings() {
        return settings(home());
    }

    private static Settings settings(Path home) {
        return Settings.EMPTY.with(ServerKeys.ENGINE, "mysql").with(ServerKeys.HOME, home);
    }

    /** {@link #home}, and in the full matrix also the MySQL 8.0 in {@code TEST_MYSQL80_HOME}, if that is set. */
    public static List<Path> homes() {
        String old = System.getenv("TEST_MYSQL80_HOME");
        return old != null && Boolean.getBoolean("full.matrix") ? List.of(home(), Path.of(old)) : List.of(home());
    }

    /** For {@code target.server-home}. */
    public static Path home() {
        String named = System.getenv("TEST_MYSQL_HOME");
        if (named != null && !named.isEmpty()) {
            return Path.of(named);
        }
        Path tools = Path.of(System.getProperty("project.root", "."), "target/test-mysql")
                .toAbsolutePath();
        Optional<Path> home = Files.exists(tools.resolve("complete")) ? Optional.of(tools) : installed();
        String missing = "no MySQL server is installed; .ci/tools installs one, or TEST_MYSQL_HOME names its folder";
        Programs.need(home.isPresent(), missing);
        return home.orElseThrow();
    }

    /** Started once and stopped when the JVM exits, with stock {@code local_infile}. Leave its global state as you found it. */
    public static TestServer shared() {
        return shared(home());
    }

    public static TestServer shared(Path home) {
        return TestServer.shared(home, () -> TestServer.start(settings(home), Map.of(), List.of()));
    }

    /** A server of the caller's own. It takes several seconds to create. */
    public static TestServer start(Map<String, String> options) {
        return TestServer.start(settings(), options, List.of());
    }

    /** As a user would write it: {@code jdbc:mysql:}, with no options. */
    public static String url(TestServer server, String database) {
        return "jdbc:mysql://127.0.0.1:" + server.port() + "/" + database;
    }

    private static Optional<Path> installed() {
        try (Binaries found = new MysqlKind().find(Settings.EMPTY, TestServer.context())) {
            return Optional.of(found.executable().getParent().getParent());
        } catch (DbdynoException none) {
            return Optional.empty();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
