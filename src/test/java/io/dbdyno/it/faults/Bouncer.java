package io.dbdyno.it.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.it.support.Programs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;

/** A real PgBouncer on loopback, in front of a tenant's database. */
final class Bouncer implements AutoCloseable {
    private final Tenant tenant;
    private final int port;
    private final Process process;

    /** Each setting is a line of pgbouncer.ini. */
    Bouncer(Tenant tenant, Path folder, String... settings) throws IOException, InterruptedException {
        Path program = Programs.require("pgbouncer");
        this.tenant = tenant;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path users =
                Files.writeString(folder.resolve("users"), "\"" + tenant.user + "\" \"" + Tenant.PASSWORD + "\"\n");
        Path config = Files.write(
                folder.resolve("pgbouncer.ini"),
                List.of(
                        "[databases]",
                        "pool = host=127.0.0.1 dbname=" + tenant.database + " port="
                                + URI.create(tenant.url().substring("jdbc:".length()))
                                        .getPort(),
                        "[pgbouncer]",
                        "listen_addr = 127.0.0.1",
                        "listen_port = " + port,
                        "unix_socket_dir =",
                        "auth_type = scram-sha-256",
                        "auth_file = " + users,
                        // It refuses to run as root.
                        System.getProperty("user.name").equals("root") ? "user = nobody" : "",
                        String.join("\n", settings)));
        Path log = folder.resolve("pgbouncer.log");
        process = new ProcessBuilder(program.toString(), config.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        while (!Files.readString(log).contains("process up")) {
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            Thread.sleep(20);
        }
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/pool";
    }

    /** Another client of the pool. */
    Connection connect() throws SQLException {
        return DriverManager.getConnection(url() + "?prepareThreshold=0", tenant.user, Tenant.PASSWORD);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
