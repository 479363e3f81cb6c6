package io.dbdyno.importers.internal.sysbench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.target.jdbc.JdbcKeys;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns sysbench's connection options into {@code target.*} keys. */
final class ConnectionFlags {
    private static final Key<Integer> PORT = Key.integer("port", 1, 65_535, "");
    private static final String DEFAULT_NAME = "sbtest";
    private static final Map<String, String> TLS_MODES = Map.of(
            "disabled",
            "disable",
            "off",
            "disable",
            "false",
            "disable",
            "0",
            "disable",
            "required",
            "trust",
            "on",
            "trust",
            "true",
            "trust",
            "1",
            "trust",
            "verify-ca",
            "verify-ca",
            "verify-identity",
            "verify-full");

    private ConnectionFlags() {}

    /** A command that names no server runs on a managed one. */
    static Map<String, Object> target(Flags flags) {
        String driver = flags.take("db-driver")
                .orElse(flags.hasAny("pgsql-.*") && !flags.hasAny("mysql-.*") ? "pgsql" : "mysql");
        if (!driver.matches("mysql|pgsql")) {
            throw flags.unsupported("db-driver");
        }
        boolean postgres = driver.equals("pgsql");
        flags.passOver((postgres ? "mysql" : "pgsql") + "-.*", "The driver is " + driver + ".");
        Map<String, Object> keys = new LinkedHashMap<>();
        if (!flags.hasAny(driver + "-(host|port|socket|user|password|db|ssl.*|compression)")) {
            return postgres ? Map.of("target.engine", "postgresql") : keys;
        }
        keys.put(Keys.TARGET.name(), "jdbc");
        keys.put(JdbcKeys.URL.name(), postgres ? postgres(flags) : mysql(flags));
        keys.put(JdbcKeys.USER.name(), flags.take(driver + "-user").orElse(DEFAULT_NAME));
        if (flags.take(driver + "-password")
                .filter(password -> !password.isEmpty())
                .isPresent()) {
            flags.warn("The password is not in the profile. Set BENCH_DB_PASSWORD for the run.");
        }
        return keys;
    }

    private static String mysql(Flags flags) {
        String host = host(flags, "mysql-host");
        int port = port(flags, "mysql-port", 3306);
        List<String> options = new ArrayList<>();
        Optional<String> socket = part(flags, "mysql-socket");
        if (host.equals("localhost") && socket.isPresent()) {
            options.add("localSocket=" + socket.get());
        } else if (host.equals("localhost")) {
            flags.warn("sysbench reaches localhost through the default socket, and the profile uses TCP."
                    + " Add --mysql-socket=PATH to keep the socket.");
        }
        String tls = TLS_MODES.get(Names.plain(flags.take("mysql-ssl").orElse("off")));
        if (tls == null) {
            throw flags.unsupported("mysql-ssl");
        }
        if (!tls.equals("disable") || !isLocal(host)) {
            options.add("sslMode=" + tls);
        }
        part(flags, "mysql-ssl-ca").ifPresent(file -> options.add("serverSslCert=" + file));
        List.of("cert", "key", "cipher").forEach(name -> flags.refuseUnless("mysql-ssl-" + name, ""));
        if (flags.isOn("mysql-compression")) {
            options.add("useCompression=true");
        }
        return url("mariadb", host, port, part(flags, "mysql-db").orElse(DEFAULT_NAME), options);
    }

    private static String postgres(Flags flags) {
        String host = host(flags, "pgsql-host");
        int port = port(flags, "pgsql-port", 5432);
        List<String> options = new ArrayList<>();
        if (host.startsWith("/")) {
            options.add("localSocket=" + host + "/.s.PGSQL." + port);
            host = "localhost";
        }
        // libpq's default. Ours for another host would demand a certificate that sysbench never asked for.
        Optional<String> fallback = isLocal(host) ? Optional.empty() : Optional.of("prefer");
        part(flags, "pgsql-sslmode").or(() -> fallback).ifPresent(mode -> options.add("sslmode=" + mode));
        return url(
                "postgresql",
                host,
                port,
                URLEncoder.encode(flags.take("pgsql-db").orElse(DEFAULT_NAME), UTF_8),
                options);
    }

    private static String host(Flags flags, String name) {
        String host = part(flags, name).orElse("localhost");
        if (!host.matches(name.startsWith("pgsql") ? "[\\w.:-]+|/.*" : "[\\w.:-]+") || host.matches("[^:]*+:[^:]*+")) {
            throw flags.error(
                    "--" + name + " is not the name or address of a host.",
                    "Give one, and the port in its own option.");
        }
        return host.contains(":") ? "[" + host + "]" : host;
    }

    private static int port(Flags flags, String name, int fallback) {
        return flags.take(name, PORT).orElse(fallback);
    }

    private static Optional<String> part(Flags flags, String name) {
        Optional<String> value = flags.take(name).filter(text -> !text.isEmpty());
        if (value.filter(text -> text.matches("(?s).*[,?&;@\\p{Cntrl}].*")).isPresent()) {
            throw flags.error(
                    "--" + name + " is a list, or holds a sign that a URL cannot.",
                    "Give one value; dbdyno measures one server.");
        }
        return value;
    }

    private static boolean isLocal(String host) {
        return host.matches("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
    }

    private static String url(String scheme, String host, int port, String database, List<String> options) {
        return "jdbc:" + scheme + "://" + host + ":" + port + "/" + database
                + (options.isEmpty() ? "" : "?" + String.join("&", options));
    }
}
