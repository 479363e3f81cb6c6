package io.dbdyno.internal.engine;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * How an engine's URLs are written.
 *
 * @param form for messages, such as {@code jdbc:NAME://HOST/DATABASE}
 * @param driver what a {@code DataSource} needs, for messages
 * @param parser refuses a malformed URL, and touches no network
 * @param options tells the names that a URL's options may have
 * @param percentEncoded whether the values of those options are
 */
public record UrlSyntax(
        String form,
        String driver,
        Function<String, Location> parser,
        Predicate<String> options,
        boolean percentEncoded) {
    public Location locate(String url) {
        return parser.apply(url);
    }

    /** Where a URL leads. */
    public interface Location {
        /** The hosts, with commas, each with its port if the URL gives one. */
        String hosts();

        int defaultPort();

        String database();

        Optional<String> socket();

        /** Whether it leads to whichever machine uses it, through loopback or a socket. */
        default boolean local() {
            return socket().isPresent()
                    || Stream.of(hosts().split(",", -1))
                            .allMatch(host -> host.strip()
                                    .matches("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1]|\\[(0:){7}1])(:\\d+)?"));
        }

        /** The socket, or host and port. */
        default String server() {
            return socket().orElse(hosts().matches("[^:,=]+|\\[[^]]*]") ? hosts() + ":" + defaultPort() : hosts());
        }

        default String describe() {
            return database() + " on " + server();
        }
    }
}
