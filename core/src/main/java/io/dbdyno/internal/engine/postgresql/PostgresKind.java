package io.dbdyno.internal.engine.postgresql;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.OfficialImage;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.engine.server.ServerKind;
import io.dbdyno.internal.engine.server.ServerPrograms;
import io.dbdyno.internal.key.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** PostgreSQL as a managed server. A home or a version that was asked for is never replaced by another. */
public final class PostgresKind implements ServerKind {
    @Override
    public String name() {
        return "postgresql";
    }

    @Override
    public boolean isIn(Path home) {
        // A prefix such as /usr may hold MariaDB too, which is the default.
        return PostgresInstallation.isIn(home)
                && Stream.of("bin", "sbin", "libexec")
                        .map(home::resolve)
                        .noneMatch(folder ->
                                Files.exists(folder.resolve("mariadbd")) || Files.exists(folder.resolve("mysqld")));
    }

    @Override
    public void validate(ServerOptions options) {
        PostgresDriver.require();
        PostgresOptions.validate(options);
    }

    @Override
    public Binaries find(Settings settings, Context context) throws IOException, InterruptedException {
        PostgresDriver.require();
        PostgresInstallation installation = choose(settings, context);
        return new PostgresBinaries(installation, Sha256.of(installation.executable()));
    }

    @Override
    public String version(Settings settings, Context context) throws InterruptedException {
        return choose(settings, context).version();
    }

    @Override
    public Optional<OfficialImage> image() {
        return Optional.of(PostgresImage.OFFICIAL);
    }

    @Override
    public Terms terms() {
        return new Terms(
                "read-committed",
                "default_transaction_isolation",
                "fsync|synchronous_commit|full_page_writes",
                "shared_buffers",
                Map.of());
    }

    public static boolean isInstalled(Context context) throws InterruptedException {
        return PostgresInstallation.installed(context.environment()).stream()
                .anyMatch(PostgresInstallation::isSupported);
    }

    private static PostgresInstallation choose(Settings settings, Context context) throws InterruptedException {
        ServerPrograms.refuseWindows();
        Optional<Path> home = settings.find(ServerKeys.HOME);
        Optional<String> wanted = settings.find(ServerKeys.VERSION);
        List<PostgresInstallation> found = home.isPresent()
                ? List.of(PostgresInstallation.at(home.get()))
                : PostgresInstallation.installed(context.environment());
        return found.stream()
                .filter(each -> each.isSupported() && ServerKeys.accept(settings, each.version()))
                .findFirst()
                .orElseThrow(() -> new BadInputException("There is no PostgreSQL "
                        + wanted.orElse(PostgresEngine.OLDEST + " or later")
                        + home.map(folder -> " in " + folder).orElse(" here") + ". Available: "
                        + (found.isEmpty()
                                ? "none"
                                : found.stream()
                                        .map(each -> each.version() + " (" + each.executable() + ")")
                                        .collect(Collectors.joining(", ")))
                        + ".\nInstall it (" + PostgresEngine.OLDEST
                        + " is the oldest that dbdyno runs), or set target.server-home to its folder."));
    }
}
