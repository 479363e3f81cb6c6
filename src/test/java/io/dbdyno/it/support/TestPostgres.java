package io.dbdyno.it.support;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.postgresql.PostgresKind;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.embedded.EmbeddedHost;
import io.dbdyno.internal.target.embedded.EmbeddedServer;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A real PostgreSQL for tests, on loopback, that does not wait for the disk. Where none is installed the test is skipped, or fails if {@code CI=true}. */
public final class TestPostgres extends ServerFixture {
    private static @Nullable TestPostgres shared;
    private static @Nullable Boolean installed;

    private final EmbeddedServer server;
    private boolean keptUp;

    private TestPostgres(EmbeddedServer server, ServerConfig config) {
        super(server, config, "postgres");
        this.server = server;
    }

    /** The settings that choose it as a managed server; skips the test if it is absent. */
    public static synchronized Settings settings() {
        if (installed == null) {
            installed = unchecked(() -> PostgresKind.isInstalled(TestServer.context()));
        }
        Programs.need(installed, "no PostgreSQL server of version 15 or later is installed");
        return Settings.EMPTY.with(ServerKeys.ENGINE, "postgresql");
    }

    /** Started once and stopped when the JVM exits. Leave its global state as you found it. */
    public static synchronized TestPostgres shared() {
        if (shared == null) {
            shared = start(Map.of());
            shared.keptUp = true;
            Runtime.getRuntime().addShutdownHook(new Thread(shared.server::close));
        }
        return shared;
    }

    /** A server of the caller's own, with these options. */
    public static TestPostgres start(Map<String, String> options) {
        Settings settings = settings();
        ServerOptions all = ServerOptions.NONE
                .with("fsync", "off")
                .with("full_page_writes", "off")
                .with("shared_buffers", "256MB");
        for (Map.Entry<String, String> option : options.entrySet()) {
            all = all.with(option.getKey(), option.getValue());
        }
        Context context = TestServer.context();
        ServerConfig config = new ServerConfig(unchecked(() -> new PostgresKind().find(settings, context)), all, 300);
        return unchecked(() -> {
            EmbeddedServer server = EmbeddedServer.create(
                    TestServer.cacheDir().resolveSibling("servers"), EmbeddedHost.LOOPBACK, context);
            try {
                server.initialise(config);
                server.start(config);
                return new TestPostgres(server, config);
            } catch (IOException | InterruptedException | RuntimeException e) {
                server.close();
                throw e;
            }
        });
    }

    /** Stops a server from {@link #start}. The shared one stays up. */
    @Override
    public void close() {
        if (!keptUp) {
            server.close();
        }
    }
}
