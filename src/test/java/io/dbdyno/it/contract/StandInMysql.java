package io.dbdyno.it.contract;

import com.fasterxml.jackson.databind.JsonNode;
import io.dbdyno.internal.engine.mysql.MysqlKind;
import io.dbdyno.it.support.TestMysql;
import io.dbdyno.it.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the entry point of the official MySQL image does, with the MySQL of {@link TestMysql}. */
record StandInMysql(Path root, JsonNode request) {
    static List<String> environment() {
        try {
            return List.of(
                    "MYSQL_VERSION=" + new MysqlKind().version(TestMysql.settings(), TestServer.context()) + "-1.el9");
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Creates the data directory if there is none, and gives the server's command. */
    List<String> command(List<String> arguments) throws IOException, InterruptedException {
        List<String> server =
                new ArrayList<>(List.of(TestMysql.home().resolve("bin/mysqld").toString()));
        server.addAll(arguments);
        if (Files.isDirectory(root.resolve("var/lib/mysql/mysql"))) {
            return server;
        }
        if (!request.path("Env").toString().contains("MYSQL_ALLOW_EMPTY_PASSWORD=yes")) {
            return List.of("sh", "-c", "echo '[ERROR] [Entrypoint]: no data and no password option'; exit 1");
        }
        List<String> initialise = new ArrayList<>(server);
        initialise.addAll(List.of("--initialize-insecure", "--innodb-flush-method=nosync"));
        StandInContainer.succeed(new ProcessBuilder(initialise).start());
        try (Stream<Path> scripts = Files.list(root.resolve("docker-entrypoint-initdb.d"))) {
            server.add("--init-file=" + scripts.findFirst().orElseThrow());
        }
        return server;
    }
}
