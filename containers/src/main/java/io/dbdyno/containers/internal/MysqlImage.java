package io.dbdyno.containers.internal;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.mysql.MysqlSetup;
import io.dbdyno.internal.engine.server.Server;
import io.dbdyno.internal.engine.server.ServerKeys;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The official MySQL image. Its entry point takes no hash of a password, so a script of ours creates the account. */
final class MysqlImage extends MariaDbImage {
    private static final String ACCOUNT_FILE = "/docker-entrypoint-initdb.d/zz-dbdyno.sql";

    /** Such as {@code 8.4.10-1.el9}. */
    private static final Pattern VERSION = Pattern.compile("MYSQL_VERSION=(\\d+\\.\\d+\\.\\d+).*");

    private final MysqlSetup setup;

    private MysqlImage(Image image, MysqlSetup setup) {
        super(image, setup, Server.USER);
        this.setup = setup;
    }

    static Optional<ServerImage> of(Image image) {
        return image.version(VERSION).map(version -> {
            if (ServerKeys.matches("5", version)) {
                throw new BadInputException(
                        "The image " + image.name() + " holds MySQL " + version + ".\nUse mysql:8.0 or later.");
            }
            return new MysqlImage(image, new MysqlSetup(version));
        });
    }

    /** Root can then log in only through the socket inside the container. */
    @Override
    public List<String> initialising(String password, ServerOptions options) {
        return List.of("MYSQL_ALLOW_EMPTY_PASSWORD=yes", "MYSQL_ROOT_HOST=localhost");
    }

    @Override
    public Map<String, String> files(String optionFile, String password) {
        return Map.of(OPTION_FILE, optionFile, ACCOUNT_FILE, setup.account(Server.USER, password));
    }
}
