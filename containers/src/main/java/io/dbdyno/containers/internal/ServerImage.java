package io.dbdyno.containers.internal;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.Schemas;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One engine's official image, or one built on it: all that a container target needs to know of the engine. */
interface ServerImage {
    String DEFAULT = "mariadb:11.4";
    String DATABASE = "bench";

    /** Known by the variables that it sets, so it may have any name. */
    static ServerImage of(Image image) {
        return MariaDbImage.of(image)
                .or(() -> MysqlImage.of(image))
                .or(() -> PostgresImage.of(image))
                .orElseThrow(() -> new BadInputException("The image " + image.name()
                        + " sets none of MARIADB_VERSION, MYSQL_VERSION and PG_VERSION, so it is not the official image of a supported engine or built on one.\nUse one such as "
                        + DEFAULT + ", or start the container yourself and give its URL."));
    }

    /** The engine that an image's name speaks of, such as {@code postgresql} for {@code mirror/postgres:17}. */
    static Optional<String> engineNamedBy(String image) {
        String name = image.replaceFirst("@.*", "").replaceFirst(".*/", "").replaceFirst(":.*", "");
        return Stream.of("mariadb", "mysql", "postgres")
                .filter(name::contains)
                .findFirst()
                .map(engine -> engine.equals("postgres") ? "postgresql" : engine);
    }

    Image image();

    /** Such as {@code MariaDB 11.4.5 in a container of mariadb:11.4}. */
    String description();

    /** Inside the container. */
    int port();

    /** What is copied out after the load, and into each trial's container. */
    String dataFolder();

    /** Variables that make the entry point create a data directory. They do not hold the password itself. */
    List<String> initialising(String password, ServerOptions options);

    /** Text by path, written before every start. It does not hold the password itself. */
    Map<String, String> files(String optionFile, String password);

    /** The image's own, once the restored data is on disk and will not be written during the trial. */
    default List<String> command() {
        return Stream.concat(
                        Stream.of("sh", "-c", "sync -f " + dataFolder() + "; exec \"$@\"", "sh"),
                        image().command().stream())
                .toList();
    }

    /** The signal for a clean shutdown that waits for no client. */
    default String stopSignal() {
        return "TERM";
    }

    Endpoint endpoint(String address, int port, String database, String password);

    /** Whether the server takes this login yet. It throws what waiting will not change. */
    boolean takes(Endpoint login);

    Schemas schemas();

    /** The lines of a log that say why the server stopped. */
    List<String> causes(List<String> log);

    /** Our defaults, and then these options. */
    String optionFile(ServerOptions options, int connections);

    /** This and the next three are as in {@link Binaries}. */
    FittedOptions fit(ServerOptions options);

    ServerOptions shaping(ServerOptions options);

    ServerOptions forLoading(ServerOptions options);

    ServerOptions forStoring(ServerOptions options);
}
