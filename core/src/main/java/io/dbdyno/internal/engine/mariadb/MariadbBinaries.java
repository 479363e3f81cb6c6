package io.dbdyno.internal.engine.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.cache.Lease;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.Binaries.Command;
import io.dbdyno.internal.engine.server.Placement;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.engine.server.ServerSetup;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A MariaDB server's commands, and the one option file that it reads. MySQL's differ in how they initialise. */
public class MariadbBinaries implements Binaries {
    private final MariadbSetup setup;
    private final Installation installation;
    private final String sha256;
    private final @Nullable Lease lease;
    private @Nullable String help;

    MariadbBinaries(Installation installation, String sha256, @Nullable Lease lease) {
        this(installation, new MariadbSetup(installation.version()), sha256, lease);
    }

    protected MariadbBinaries(Installation installation, MariadbSetup setup, String sha256, @Nullable Lease lease) {
        this.installation = installation;
        this.sha256 = sha256;
        this.setup = setup;
        this.lease = lease;
    }

    @Override
    public ServerSetup setup() {
        return setup;
    }

    @Override
    public Path executable() {
        return installation.executable();
    }

    @Override
    public String sha256() {
        return sha256;
    }

    /**
     * Feeds the server its own scripts. {@code mariadb-install-db} does the same, but breaks on a space in a path and
     * adds root accounts.
     */
    @Override
    public Command initialise(Placement placement, ServerConfig config) throws IOException {
        Path script = placement.folder().resolve("bootstrap.sql");
        try (OutputStream out = Files.newOutputStream(script)) {
            out.write("CREATE DATABASE IF NOT EXISTS mysql;\nUSE mysql;\n".getBytes(UTF_8));
            Files.copy(installation.script("system_tables.sql"), out);
            Files.copy(installation.script("performance_tables.sql"), out);
        }
        ServerOptions options = setup.forStoring(config.options())
                .only(name -> !MariadbOptions.bare(name).equals("enforce_storage_engine"))
                .with("innodb_buffer_pool_size", "64M");
        return new Command(
                List.of(
                        executable().toString(),
                        writeOptions(placement, options, 0, ServerOptions.NONE),
                        "--bootstrap"),
                script);
    }

    @Override
    public Command start(Placement placement, ServerConfig config, String password) throws IOException {
        Path account = placement.folder().resolve("account.sql");
        Files.writeString(account, setup.account(ServerSetup.USER, password));
        ServerOptions own = ServerOptions.NONE.with("init_file", account.toString());
        return new Command(
                List.of(executable().toString(), writeOptions(placement, config.options(), config.connections(), own)),
                null);
    }

    @Override
    public boolean isReady(Placement placement, String password) {
        // The socket appears after the port is bound, so nobody else's server is ever asked.
        return Files.exists(placement.socket())
                && setup.takes(new Endpoint(url(placement, ""), ServerSetup.USER, password));
    }

    @Override
    public String socketUrl(Placement placement, String database) {
        return url(placement, database) + "&localSocket=" + placement.socket();
    }

    @Override
    public List<String> causes(List<String> log) {
        return setup.causes(log).stream()
                .map(line -> line.replace(executable() + ": ", "").strip())
                .toList();
    }

    @Override
    public void close() {
        if (lease != null) {
            lease.close();
        }
    }

    /** The last of an option's values wins: so defaults, then the user's, then where the server is. */
    protected final String writeOptions(Placement placement, ServerOptions options, int connections, ServerOptions own)
            throws IOException {
        MariadbOptions.validate(options);
        ServerOptions fixed = own.with("datadir", placement.data().toString())
                .with(
                        "tmpdir",
                        Files.createDirectories(placement.folder().resolve("tmp"))
                                .toString())
                .with("pid_file", placement.folder().resolve("server.pid").toString())
                .with("socket", placement.socket().toString())
                .with("bind_address", placement.address())
                .with("port", Integer.toString(placement.port()));
        if ("root".equals(System.getProperty("user.name"))) {
            fixed = fixed.with("user", "root");
        }
        Path file = placement.optionFile();
        Files.writeString(
                file,
                setup.optionFile(installation.paths(), options, connections, name -> needsValue(name, placement))
                        + MariadbOptions.lines(fixed));
        // The server passes over a file that anyone may write, as a umask of 0 would make it.
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
        return "--defaults-file=" + file;
    }

    /** Whether an empty value is empty text, as for sql_mode, and not a bare flag. Only the binary knows. */
    private boolean needsValue(String name, Placement placement) {
        if (help == null) {
            // Even for its help the server opens a data directory, so it is shown an empty one.
            String empty = "--datadir=" + placement.folder().resolve("tmp");
            try {
                Process process = new ProcessBuilder(
                                executable().toString(), "--no-defaults", empty, "--help", "--verbose")
                        .redirectError(ProcessBuilder.Redirect.DISCARD)
                        .start();
                try (InputStream in = process.getInputStream()) {
                    help = new String(in.readAllBytes(), UTF_8).replace('-', '_');
                }
            } catch (IOException e) {
                throw new DbdynoException("Cannot run " + executable() + ".\nCheck the server's installation.", e);
            }
        }
        return Pattern.compile("(?m)^  (_\\w, )?__" + Pattern.quote(MariadbOptions.bare(name)) + "=")
                .matcher(help)
                .find();
    }
}
