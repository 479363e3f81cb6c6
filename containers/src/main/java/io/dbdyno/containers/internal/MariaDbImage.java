package io.dbdyno.containers.internal;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.mariadb.MariadbSchemas;
import io.dbdyno.internal.engine.mariadb.MariadbSetup;
import io.dbdyno.internal.engine.server.Schemas;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What is particular to the official MariaDB image, and what MySQL's has in common with it. */
class MariaDbImage implements ServerImage {
    /** Read after the image's own files. */
    static final String OPTION_FILE = "/etc/mysql/conf.d/zz-dbdyno.cnf";

    /** Such as {@code 1:11.4.5+maria~ubu2404}. */
    private static final Pattern VERSION = Pattern.compile("MARIADB_VERSION=(?:\\d+:)?(\\d+\\.\\d+\\.\\d+).*");

    /** Options whose empty value is empty text. Any other is written as a bare flag, which the server refuses if it needs a value. */
    private static final Pattern TEXT = Pattern.compile(
            "(?i).*(mode|init.connect|secure.file.priv|stopword.file|tls.version|log.slow.(filter|verbosity|disabled.statements))");

    private final Image image;
    private final MariadbSetup setup;
    private final String user;

    MariaDbImage(Image image, MariadbSetup setup, String user) {
        this.image = image;
        this.setup = setup;
        this.user = user;
    }

    static Optional<ServerImage> of(Image image) {
        return image.version(VERSION).map(version -> new MariaDbImage(image, new MariadbSetup(version), "root"));
    }

    @Override
    public Image image() {
        return image;
    }

    @Override
    public String description() {
        return setup.description() + " in a container of " + image.name();
    }

    @Override
    public int port() {
        return 3306;
    }

    @Override
    public String dataFolder() {
        return "/var/lib/mysql";
    }

    @Override
    public List<String> initialising(String password, ServerOptions options) {
        return List.of("MARIADB_ROOT_PASSWORD_HASH=" + MariadbSetup.hash(password));
    }

    @Override
    public Map<String, String> files(String optionFile, String password) {
        return Map.of(OPTION_FILE, optionFile);
    }

    @Override
    public Endpoint endpoint(String address, int port, String database, String password) {
        return new Endpoint(setup.url(address, port, database), user, password);
    }

    @Override
    public boolean takes(Endpoint login) {
        return setup.takes(login.url(), user, requireNonNull(login.password()));
    }

    @Override
    public Schemas schemas() {
        return new MariadbSchemas();
    }

    @Override
    public List<String> causes(List<String> log) {
        return setup.causes(log);
    }

    @Override
    public String optionFile(ServerOptions options, int connections) {
        return setup.optionFile(ServerOptions.NONE, options, connections, TEXT.asMatchPredicate());
    }

    @Override
    public FittedOptions fit(ServerOptions options) {
        return setup.fit(options);
    }

    @Override
    public ServerOptions shaping(ServerOptions options) {
        return setup.shaping(options);
    }

    @Override
    public ServerOptions forLoading(ServerOptions options) {
        return setup.forLoading(options);
    }

    @Override
    public ServerOptions forStoring(ServerOptions options) {
        return setup.forStoring(options);
    }
}
