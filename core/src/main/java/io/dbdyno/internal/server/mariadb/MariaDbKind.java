package io.dbdyno.internal.server.mariadb;

import io.dbdyno.internal.profile.Settings;
import io.dbdyno.internal.run.Context;
import io.dbdyno.internal.server.Binaries;
import io.dbdyno.internal.server.ServerKind;
import io.dbdyno.internal.server.ServerOptions;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** MariaDB as a managed server. */
public final class MariaDbKind implements ServerKind {
    @Override
    public String name() {
        return "mariadb";
    }

    @Override
    public void validate(ServerOptions options) {
        MariaDbOptions.validate(options);
    }

    @Override
    public Binaries find(Settings settings, Context context) throws IOException, InterruptedException {
        return MariaDbFinder.find(settings, context);
    }

    @Override
    public Optional<Binaries> peek(Settings settings, Context context) throws IOException, InterruptedException {
        return MariaDbFinder.peek(settings, context);
    }

    @Override
    public String version(Settings settings, Context context) throws InterruptedException {
        return MariaDbFinder.version(settings, context);
    }

    @Override
    public Terms terms() {
        return MariaDbOptions.terms(Map.of());
    }
}
