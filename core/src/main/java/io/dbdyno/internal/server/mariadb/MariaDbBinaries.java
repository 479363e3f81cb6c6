package io.dbdyno.internal.server.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.options.Fitted;
import io.dbdyno.internal.options.mariadb.Isolation;
import io.dbdyno.internal.options.mariadb.Translation;
import io.dbdyno.internal.server.Binaries;
import io.dbdyno.internal.server.Binaries.Command;
import io.dbdyno.internal.server.Placement;
import io.dbdyno.internal.server.ServerConfig;
import io.dbdyno.internal.server.ServerOptions;
import io.dbdyno.internal.server.cache.Lease;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A MariaDB server's commands, and the one option file that it reads. */
final class MariaDbBinaries implements Binaries {
    private static final long REDO_BYTES = MariaDbOptions.REDO_BYTES;
    /** The server gives the redo log its asked size when it starts, which is quicker than copying it. */
    private static final String SMALL_REDO = "16M";

    private static final Pattern LOG_PREFIX = Pattern.compile("^[\\d-]{6,10} +[\\d:]{7,8} +(\\d+ +)?(\\[ERROR] +)?");

    private final Installation installation;
    private final String sha256;
    private final @Nullable Lease lease;
    private @Nullable String help;

    MariaDbBinaries(Installation installation, String sha256, @Nullable Lease lease) {
        this.installation = installation;
        this.sha256 = sha256;
        this.lease = lease;
    }

    @Override
    public String description() {
        return "MariaDB " + installation.version();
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
        ServerOptions options = forStoring(config.options())
                .only(name -> !MariaDbOptions.bare(name).equals("enforce_storage_engine"))
                .with("innodb_buffer_pool_size", "64M");
        return new Command(
                List.of(
                        executable().toString(),
                        writeOptions(placement, options, 0, ServerOptions.NONE),
                        "--bootstrap"),
                script);
    }

    @Override
    public Command start(Placement placement, ServerConfig config, String user, String password) throws IOException {
        Path account = placement.folder().resolve("account.sql");
        Files.writeString(
                account,
                Resources.text(MariaDbBinaries.class, "account.sql")
                        .replace("${user}", user)
                        .replace("${hash}", hash(password)));
        ServerOptions own = ServerOptions.NONE.with("init_file", account.toString());
        return new Command(
                List.of(executable().toString(), writeOptions(placement, config.options(), config.connections(), own)),
                null);
    }

    @Override
    public boolean isReady(Placement placement, String user, String password) {
        // The socket appears after the port is bound, so nobody else's server is ever asked.
        if (!Files.exists(placement.socket())) {
            return false;
        }
        Properties login = new Properties();
        login.setProperty("user", user);
        login.setProperty("password", password);
        login.setProperty("connectTimeout", "5000");
        try (Connection connection = new org.mariadb.jdbc.Driver().connect(url(placement, ""), login)) {
            return connection != null;
        } catch (SQLException e) {
            // A code above zero is the server's own answer, which waiting will not change.
            if (e.getErrorCode() > 0) {
                throw new DbdynoException(
                        description() + " started, but refuses our login: " + e.getMessage()
                                + "\nRemove the server.* option that causes this.",
                        e);
            }
            return false;
        }
    }

    @Override
    public String url(Placement placement, String database) {
        String host = placement.address().contains(":") ? "[" + placement.address() + "]" : placement.address();
        return "jdbc:mariadb://" + host + ":" + placement.port() + "/" + database + "?sslMode=disable";
    }

    @Override
    public List<String> causes(List<String> log) {
        List<String> errors = log.stream()
                .filter(line -> line.contains("ERROR") && !line.endsWith("Aborting"))
                .limit(4)
                .toList();
        List<String> rest = log.stream()
                .filter(line -> !line.isBlank() && !line.contains("[Note]"))
                .toList();
        return (errors.isEmpty() ? rest.subList(Math.max(0, rest.size() - 3), rest.size()) : errors)
                .stream()
                        .map(line -> LOG_PREFIX
                                .matcher(line)
                                .replaceFirst("")
                                .replace(executable() + ": ", "")
                                .strip())
                        .toList();
    }

    @Override
    public Fitted fit(ServerOptions options) {
        return Isolation.apply(options).then(kept -> Translation.apply(kept, installation.version()));
    }

    @Override
    public ServerOptions shaping(ServerOptions options) {
        return fit(options).options().only(MariaDbOptions::shapesData);
    }

    @Override
    public ServerOptions forLoading(ServerOptions options) {
        ServerOptions loading =
                shaping(options).with("innodb_flush_log_at_trx_commit", "0").with("innodb_doublewrite", "0");
        // A variant may give the load more room than the default, but not slow it down.
        for (Map.Entry<String, Long> least : List.of(
                Map.entry("innodb_buffer_pool_size", 1L << 30), Map.entry("innodb_log_file_size", REDO_BYTES))) {
            long asked = MariaDbOptions.size(options, least.getKey()).orElse(0);
            loading = loading.with(least.getKey(), Long.toString(Math.max(asked, least.getValue())));
        }
        return loading;
    }

    @Override
    public ServerOptions forStoring(ServerOptions options) {
        return shaping(options).with("innodb_log_file_size", SMALL_REDO).with("innodb_fast_shutdown", "0");
    }

    @Override
    public long overheadBytes(ServerOptions options) {
        return MariaDbOptions.overheadBytes(options);
    }

    @Override
    public void close() {
        if (lease != null) {
            lease.close();
        }
    }

    /** The last of an option's values wins: so defaults, then the user's, then where the server is. */
    private String writeOptions(Placement placement, ServerOptions options, int connections, ServerOptions own)
            throws IOException {
        MariaDbOptions.validate(options);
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
                Resources.text(MariaDbBinaries.class, "defaults.cnf")
                        + MariaDbOptions.lines(installation
                                .paths()
                                .with("innodb_log_file_size", Long.toString(REDO_BYTES))
                                .with("max_connections", Integer.toString(Math.max(151, connections))))
                        + MariaDbOptions.lines(fit(options).options(), name -> needsValue(name, placement))
                        + MariaDbOptions.lines(fixed));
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
        return Pattern.compile("(?m)^  (_\\w, )?__" + Pattern.quote(MariaDbOptions.bare(name)) + "=")
                .matcher(help)
                .find();
    }

    /** What {@code mysql_native_password} stores. It is not enough to log in with. */
    private static String hash(String password) {
        try {
            MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
            return "*" + HexFormat.of().withUpperCase().formatHex(sha1.digest(sha1.digest(password.getBytes(UTF_8))));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
