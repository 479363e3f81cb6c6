package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.BadInputException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A URL taken apart.
 *
 * @param address what comes before the database's name, such as {@code jdbc:mariadb://db1:3306/}
 * @param options the driver's options, found in any letter case
 */
record MariadbUrl(String address, String hosts, String database, Map<String, String> options) {
    private static final Pattern FORM = Pattern.compile(
            "jdbc:(?:mariadb|mysql):((?:[a-z-]+:)?//([^/?@]*))(?:/([^?]*))?(?:\\?(.*))?", Pattern.DOTALL);
    private static final Pattern LOOPBACK =
            Pattern.compile("(localhost|127(\\.\\d{1,3}){3}|\\[::1]|\\[(0:){7}1])(:\\d+)?", Pattern.CASE_INSENSITIVE);

    static MariadbUrl parse(String url) {
        Matcher parts = FORM.matcher(url);
        if (!parts.matches()) {
            throw new BadInputException("The URL cannot be read.\nWrite it as jdbc:mariadb://HOST:3306/DATABASE.");
        }
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String option : Objects.requireNonNullElse(parts.group(4), "").split("&", -1)) {
            String[] pair = option.split("=", 2);
            if (!pair[0].isEmpty()) {
                options.put(spelt(pair[0]), pair.length == 2 ? pair[1] : "");
            }
        }
        String named = Objects.requireNonNullElse(parts.group(3), "");
        String database = named.isEmpty() ? options.getOrDefault("database", "") : named;
        if (database.isEmpty()) {
            throw new BadInputException("The URL names no database.\nWrite it as jdbc:mariadb://HOST:3306/DATABASE.");
        }
        options.remove("database");
        // Oracle's default, which the driver refuses. Ours takes its place.
        options.computeIfPresent("sslMode", (name, mode) -> mode.equalsIgnoreCase("preferred") ? null : mode);
        String scheme = "jdbc:mariadb:";
        String hosts = parts.group(2);
        return hosts.isEmpty()
                ? new MariadbUrl(scheme + parts.group(1) + "localhost/", "localhost", database, options)
                : new MariadbUrl(scheme + parts.group(1) + "/", hosts, database, options);
    }

    /** The options of TLS may be written as for the mariadb client, such as {@code ssl-ca}. */
    private static String spelt(String option) {
        return switch (option.toLowerCase(Locale.ROOT).replaceAll("[-_]", "")) {
            case "sslca" -> "serverSslCert";
            case "sslcert" -> "sslCert";
            case "sslkey" -> "sslKey";
            case "sslmode" -> "sslMode";
            default -> option;
        };
    }

    Optional<String> socket() {
        return Optional.ofNullable(options.get("localSocket"));
    }

    /** Whether the traffic stays on this machine. */
    boolean local() {
        return socket().isPresent()
                || Arrays.stream(hosts.split(",", -1))
                        .allMatch(host -> LOOPBACK.matcher(host).matches());
    }

    boolean namesTlsMode() {
        return options.containsKey("sslMode") || options.containsKey("useSsl");
    }

    /** The socket, or host and port. */
    String server() {
        return socket().orElse(hosts.matches("[^:,=]+|\\[[^]]*]") ? hosts + ":3306" : hosts);
    }

    String describe() {
        return database + " on " + server();
    }

    /** What the driver is given: our defaults, then the URL's own options. */
    Map<String, String> withDefaults() {
        Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        all.put("useServerPrepStmts", "true");
        all.put("connectTimeout", "10000");
        if (!namesTlsMode()) {
            boolean hasFiles = Stream.of("serverSslCert", "sslCert", "keyStore", "trustStore")
                    .anyMatch(options::containsKey);
            all.put("sslMode", local() && !hasFiles ? "disable" : "verify-full");
        }
        if (local() && socket().isEmpty()) {
            // Without TLS, MySQL wants the password under its public key. Only on loopback can nobody swap that key.
            all.put("allowPublicKeyRetrieval", "true");
        }
        all.putAll(options);
        return all;
    }
}
