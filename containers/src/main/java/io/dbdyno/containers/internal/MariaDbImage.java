package io.dbdyno.containers.internal;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.server.ServerOptions;
import io.dbdyno.internal.server.mariadb.MariaDbSetup;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What is particular to the official MariaDB image, and to those built on it. */
record MariaDbImage(Image image, MariaDbSetup setup) {
    static final String DEFAULT = "mariadb:11.4";
    static final int PORT = 3306;
    static final String USER = "root";
    static final String DATABASE = "bench";
    static final String DATA = "/var/lib/mysql";
    /** Read after the image's own files. */
    static final String OPTION_FILE = "/etc/mysql/conf.d/zz-dbdyno.cnf";

    /** Such as {@code 1:11.4.5+maria~ubu2404}. */
    private static final Pattern VERSION = Pattern.compile("MARIADB_VERSION=(?:\\d+:)?(\\d+\\.\\d+\\.\\d+).*");
    /** Options whose empty value is empty text. Any other is written as a bare flag, which the server refuses if it needs a value. */
    private static final Pattern TEXT = Pattern.compile(
            "(?i).*(mode|init.connect|secure.file.priv|stopword.file|log.slow.(filter|verbosity|disabled.statements))");

    static MariaDbImage of(Image image) {
        return image.environment().stream()
                .map(VERSION::matcher)
                .filter(Matcher::matches)
                .findFirst()
                .map(found -> new MariaDbImage(image, new MariaDbSetup(found.group(1))))
                .orElseThrow(() -> new BadInputException("The image " + image.name()
                        + " sets no MARIADB_VERSION, so it is not the official MariaDB image or built on it.\nUse one such as "
                        + DEFAULT + ", or start the container yourself and give its URL."));
    }

    static String url(String address, int port, String database) {
        return "jdbc:mariadb://" + address + ":" + port + "/" + database + "?sslMode=disable";
    }

    /** Makes the entry point create a data directory. Without it, the entry point refuses to start on an empty one. */
    static List<String> initialising(String password) {
        return List.of("MARIADB_ROOT_PASSWORD_HASH=" + MariaDbSetup.hash(password));
    }

    /** The image's own, once the restored data is on disk and will not be written during the trial. */
    List<String> command() {
        return Stream.concat(Stream.of("sh", "-c", "sync -f " + DATA + "; exec \"$@\"", "sh"), image.command().stream())
                .toList();
    }

    String optionFile(ServerOptions options, int connections) {
        return setup.optionFile(ServerOptions.NONE, options, connections, TEXT.asMatchPredicate());
    }

    String description() {
        return "MariaDB " + setup.version() + " in a container of " + image.name();
    }
}
