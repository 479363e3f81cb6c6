package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.OfficialImage;
import io.dbdyno.internal.engine.server.ServerKind;
import io.dbdyno.internal.key.Settings;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/** MariaDB as a managed server. */
public final class MariadbKind implements ServerKind {
    @Override
    public String name() {
        return "mariadb";
    }

    @Override
    public Optional<String> published() {
        return Optional.of(MariadbFinder.publishedDescription());
    }

    @Override
    public void validate(ServerOptions options) {
        MariadbOptions.validate(options);
    }

    @Override
    public Binaries find(Settings settings, Context context) throws IOException, InterruptedException {
        return MariadbFinder.find(settings, context);
    }

    @Override
    public Optional<Binaries> peek(Settings settings, Context context) throws IOException, InterruptedException {
        return MariadbFinder.peek(settings, context);
    }

    @Override
    public String version(Settings settings, Context context) throws InterruptedException {
        return MariadbFinder.version(settings, context);
    }

    @Override
    public Optional<OfficialImage> image() {
        return Optional.of(MariadbImage.OFFICIAL);
    }

    @Override
    public Terms terms() {
        return MariadbOptions.terms(Map.of());
    }
}
