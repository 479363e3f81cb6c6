package io.dbdyno.cli.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.cli.internal.terminal.Terminal;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A run's live figures, served at {@code /metrics} if an address is given. */
final class PrometheusEndpoint implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("(?:\\[?(.+?)]?:)?(\\d{1,5})");

    private final MeterRegistry meters;
    private final @Nullable HttpServer server;

    private PrometheusEndpoint(MeterRegistry meters, @Nullable HttpServer server) {
        this.meters = meters;
        this.server = server;
    }

    /** The address is {@code PORT}, which means loopback, or {@code HOST:PORT}. */
    static PrometheusEndpoint open(@Nullable String address, Terminal terminal) {
        if (address == null) {
            return new PrometheusEndpoint(new SimpleMeterRegistry(), null);
        }
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 65_535) {
            throw new BadInputException("--prometheus cannot be '" + address
                    + "'.\nGive a port, such as 9464, or an address and a port, such as 0.0.0.0:9464.");
        }
        String host = requireNonNullElse(parts.group(1), "127.0.0.1");
        try {
            PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
            HttpServer server = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByName(host), Integer.parseInt(parts.group(2))), 0);
            server.createContext("/metrics", exchange -> reply(exchange, meters.scrape()));
            server.start();
            terminal.message("Live figures are at http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                    + server.getAddress().getPort() + "/metrics\n");
            return new PrometheusEndpoint(meters, server);
        } catch (IOException e) {
            throw new DbdynoException(
                    "Cannot serve live figures on " + address + " (" + e.getMessage()
                            + ").\nGive --prometheus a free port, on an address of this machine.",
                    e);
        }
    }

    private static void reply(HttpExchange exchange, String text) throws IOException {
        try (exchange) {
            exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(text.getBytes(UTF_8));
        }
    }

    MeterRegistry meters() {
        return meters;
    }

    @Override
    public void close() {
        if (server != null) {
            server.stop(0);
        }
    }
}
