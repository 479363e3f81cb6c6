package io.dbdyno.internal.target.embedded;

import static java.util.Objects.requireNonNull;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.cache.CacheLayout;
import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.Server;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.engine.server.ServerFolder;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.engine.server.ServerKind;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Variant;
import io.dbdyno.internal.target.CheckedTrial;
import io.dbdyno.internal.target.LoadGenerator;
import io.dbdyno.internal.target.LoadedState;
import io.dbdyno.internal.target.LocalGenerator;
import io.dbdyno.internal.target.ManagedTrials;
import io.dbdyno.internal.target.OpenTarget;
import io.dbdyno.internal.trial.RunningTrial;
import io.dbdyno.internal.trial.TrialSpec;
import io.dbdyno.internal.trial.shape.Shape;
import io.dbdyno.internal.workload.BareWork;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One server for all of an experiment's variants, which take turns on it. */
public final class EmbeddedTarget implements OpenTarget {
    /** Beside the users or loaders: our own for watching a trial, and room for someone to look in. */
    private static final int SPARE_CONNECTIONS = 20;

    private final Server server;
    private final ManagedTrials trials;
    private final LoadGenerator generator;
    private final Context context;
    private final ServerUse tenancy;
    private final LoadedData data;
    private final Map<Settings, Binaries> binaries = new HashMap<>();
    private final Map<Variant, Path> loaded = new HashMap<>();
    /** What the server is running with, while it has no data and only answers checks. */
    private @Nullable ServerConfig checking;

    EmbeddedTarget(ServerUse tenancy, List<Variant> variants, LoadGenerator generator, Context context) {
        this.trials = new ManagedTrials(variants, connections(variants), generator, context);
        this.generator = generator;
        this.tenancy = tenancy;
        this.server = tenancy.server();
        this.data = new LoadedData(tenancy, context);
        this.context = context;
    }

    /** On loopback, with the load generated in this process. */
    public static EmbeddedTarget open(List<Variant> variants, Context context) throws IOException {
        return open(variants, Server.LOOPBACK, new LocalGenerator(Optional.empty(), context), context);
    }

    /** The server listens on the one address. */
    public static EmbeddedTarget open(List<Variant> variants, String address, LoadGenerator generator, Context context)
            throws IOException {
        Path work = CacheLayout.of(context).work();
        for (Path other : ServerFolder.in(work)) {
            if (ServerFolder.inUse(other) && !Files.exists(other.resolve(RunningEmbeddedServer.SIGN))) {
                context.notice(
                        "Another run is using this cache and a server of its own. Each will disturb the other's figures.");
                break;
            }
        }
        return new EmbeddedTarget(
                new ServerUse.Sole(Server.create(work, address, context)), variants, generator, context);
    }

    /** The same for every variant, so that the variants differ only in what was varied. */
    private static int connections(List<Variant> variants) {
        int most = variants.stream()
                .mapToInt(variant ->
                        Math.max(new Shape(variant.settings()).mostConnections(), Keys.loaders(variant.settings())))
                .max()
                .orElse(0);
        boolean pools = variants.stream().anyMatch(variant -> variant.settings().has(ServerKeys.RUNNING));
        return most + SPARE_CONNECTIONS + (pools ? RunningEmbeddedServer.POOL_CONNECTIONS : 0);
    }

    static Settings choiceOfBinaries(Settings settings) {
        return settings.only(name -> name.equals(ServerKeys.ENGINE.name())
                || name.equals(ServerKeys.HOME.name())
                || name.equals(ServerKeys.VERSION.name()));
    }

    @Override
    public void prepare(Variant variant) throws InterruptedException {
        try {
            Settings settings = variant.settings();
            ConfiguredWorkload work = ConfiguredWorkload.of(settings);
            if (work instanceof BareWork) {
                return;
            }
            ServerConfig config = trials.config(variant, binaries(settings), "check");
            Folders.delete(waitingCopy());
            data.requireSpace(work.data(), config);
            check(variant, config);
            Path content = data.obtain(work, Keys.loaders(settings), config);
            loaded.put(variant, content);
            trials.loaded(variant, LoadedState.in(content).bytes());
        } catch (IOException e) {
            throw Folders.failure(context.cacheDir(), e);
        }
    }

    @Override
    public RunningTrial start(TrialSpec trial) throws InterruptedException {
        Optional<BareWork> bare = BareWork.of(trial.variant().settings());
        if (bare.isPresent()) {
            rest();
            return CheckedTrial.startBare(trial, bare.get(), context);
        }
        Path content = cached(trial.variant());
        try {
            Binaries chosen = binaries(trial.variant().settings());
            context.step("restoring the data and starting " + chosen.description());
            data.restore(content);
            tenancy.beforeStart();
            return trials.start(trial, server, chosen, LoadedData.DATABASE);
        } catch (IOException e) {
            throw Folders.failure(context.cacheDir(), e);
        }
    }

    /** Restores and flushes the data where it outlasts this process and a reboot. Gives the receipt for {@link #startRestored}. */
    public String restoreForLater(Variant variant) throws InterruptedException {
        if (BareWork.of(variant.settings()).isPresent()) {
            return "";
        }
        Path content = cached(variant);
        try {
            context.step("restoring the data");
            Folders.delete(waitingCopy());
            data.restore(content);
            Files.move(server.placement().data(), waitingCopy());
            Folders.flush(waitingCopy());
            return receipt();
        } catch (IOException e) {
            throw Folders.failure(context.cacheDir(), e);
        }
    }

    /** Starts the trial on the copy that an earlier process restored. Only the server reads it, so it stays as cold as it is. */
    public RunningTrial startRestored(TrialSpec trial, String receipt) throws InterruptedException {
        if (BareWork.of(trial.variant().settings()).isPresent()) {
            return start(trial);
        }
        checking = null;
        try {
            if (!receipt().equals(receipt)) {
                throw new DbdynoException("The data that was restored in " + waitingCopy()
                        + " is gone or has changed.\nKeep that folder on a disk that is mounted again after a reboot.");
            }
            trials.loaded(trial.variant(), LoadedState.in(waitingCopy()).bytes());
            Binaries chosen = binaries(trial.variant().settings());
            context.step("starting " + chosen.description() + " on the restored data");
            server.discard();
            Files.move(waitingCopy(), server.placement().data());
            return trials.start(trial, server, chosen, LoadedData.DATABASE);
        } catch (IOException e) {
            throw Folders.failure(context.cacheDir(), e);
        }
    }

    @Override
    public void close() {
        try (data) {
            tenancy.close();
        } finally {
            binaries.values().forEach(Binaries::close);
        }
    }

    /** Ends a server that only answered checks, before a trial on another. */
    void rest() {
        server.kill();
    }

    /** The loaded data that is about to replace the server's. */
    private Path cached(Variant variant) throws InterruptedException {
        if (!loaded.containsKey(variant)) {
            prepare(variant);
        }
        checking = null;
        return requireNonNull(loaded.get(variant));
    }

    private Path waitingCopy() {
        return context.cacheDir().resolve(CacheLayout.RESTORED);
    }

    private String receipt() throws IOException {
        return Sha256.of(Folders.sizes(waitingCopy()).toString());
    }

    /** Tries the variant's options and users on an empty server, so that a mistake costs no load. */
    private void check(Variant variant, ServerConfig config) throws IOException, InterruptedException {
        if (!config.equals(checking) || !server.isRunning()) {
            checking = null;
            context.step("starting " + config.binaries().description());
            server.initialise(config);
            server.start(config);
            LoadedData.createDatabase(server, config);
            checking = config;
        }
        generator.preflight(variant, server.endpoint(LoadedData.DATABASE, variant.settings()));
    }

    private Binaries binaries(Settings settings) throws IOException, InterruptedException {
        Settings choice = choiceOfBinaries(settings);
        Binaries chosen = binaries.get(choice);
        if (chosen == null) {
            chosen = ServerKind.of(choice).find(choice, context);
            binaries.put(choice, chosen);
        }
        return chosen;
    }
}
