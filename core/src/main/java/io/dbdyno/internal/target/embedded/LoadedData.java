package io.dbdyno.internal.target.embedded;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.cache.CacheSlot;
import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.cache.Lease;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Endpoint;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.Schemas;
import io.dbdyno.internal.engine.server.Server;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.target.LoadedState;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The data directories that an experiment's trials start from. Each is loaded once, on the experiment's server. */
final class LoadedData implements AutoCloseable {
    static final String DATABASE = "bench";
    /** In the server's folder, for data that the cache cannot name. */
    static final String UNCACHED = "loaded";

    /** In a loaded data directory: a hash of all its other files. */
    private static final String SEAL = "dbdyno-checksum";

    private final ServerUse tenancy;
    private final Server server;
    private final Context context;
    private final Map<Object, Path> uncached = new HashMap<>();
    private final Map<CacheSlot, Lease> leases = new HashMap<>();

    LoadedData(ServerUse tenancy, Context context) {
        this.tenancy = tenancy;
        this.server = tenancy.server();
        this.context = context;
    }

    static ServerDatabase database(Server server, String name) {
        Endpoint endpoint = server.endpoint(name);
        return Engine.of(endpoint.url()).open(endpoint, true);
    }

    /** Room for the data, unless it is cached, and for a working copy that grows by a quarter. */
    void requireSpace(DataSet data, ServerConfig config) throws IOException {
        CacheSlot slot = isCacheable(data) ? key(data, config).slot(context) : null;
        boolean cached = slot != null && slot.isComplete();
        long stored = slot != null && cached ? slot.bytes() : data.estimatedBytes();
        Optional<Path> origin = tenancy.origin();
        stored += origin.isPresent() ? Folders.bytes(origin.get()) : 0;
        Folders.requireSpace(
                context.cacheDir(),
                (cached ? 0 : stored)
                        + stored
                        + stored / 4
                        + config.binaries().overheadBytes(config.options())
                        - Folders.bytes(server.placement().data()),
                cached
                        ? "a working copy of " + DataKey.describe(data)
                        : DataKey.describe(data) + " and its working copy");
    }

    /** The directory with this data. If it has to be loaded, the server is left stopped. */
    Path obtain(ConfiguredWorkload work, int loaders, ServerConfig config) throws IOException, InterruptedException {
        return isCacheable(work.data()) ? cached(work, loaders, config) : uncached(work, loaders, config);
    }

    @Override
    public void close() {
        leases.values().forEach(Lease::close);
    }

    private boolean isCacheable(DataSet data) {
        return data.unmarked().isEmpty() && tenancy.origin().isEmpty();
    }

    private static DataKey key(DataSet data, ServerConfig config) throws IOException {
        return DataKey.of(data, config.binaries(), config.options());
    }

    private Path cached(ConfiguredWorkload work, int loaders, ServerConfig config)
            throws IOException, InterruptedException {
        DataKey key = key(work.data(), config);
        CacheSlot slot = key.slot(context);
        if (!leases.containsKey(slot)) {
            if (slot.isComplete()) {
                context.step("using the cached " + DataKey.describe(work.data()));
            }
            leases.put(slot, slot.obtain(key.description(), content -> load(work, loaders, config, content), context));
        }
        return slot.content();
    }

    private Path uncached(ConfiguredWorkload work, int loaders, ServerConfig config)
            throws IOException, InterruptedException {
        Object key = List.of(
                work.data().unmarked(),
                work.data().unmarked().isPresent() ? "" : key(work.data(), config),
                config.binaries().sha256(),
                config.binaries().shaping(config.options()));
        Path content = uncached.get(key);
        if (content == null) {
            content = Files.createDirectories(server.placement().folder().resolve(UNCACHED))
                    .resolve(Integer.toString(uncached.size()));
            load(work, loaders, config, content);
            uncached.put(key, content);
        }
        return content;
    }

    private void load(ConfiguredWorkload work, int loaders, ServerConfig config, Path content)
            throws IOException, InterruptedException {
        Binaries chosen = config.binaries();
        ServerConfig loading = new ServerConfig(chosen, chosen.forLoading(config.options()), config.connections());
        DiskWatch disk = new DiskWatch(server, context.cacheDir());
        try (disk) {
            Optional<Path> origin = tenancy.origin();
            if (origin.isPresent()) {
                server.restore(origin.get());
            } else {
                server.initialise(loading);
            }
            tenancy.beforeStart();
            server.start(loading);
            createDatabase(server, loading);
            LoadedState.load(work, database(server, DATABASE), chosen.schemas(), loaders, context)
                    .storeIn(server.placement().data());
            context.step(isCacheable(work.data()) ? "storing the data in the cache" : "storing the data");
            server.stop();
            server.start(new ServerConfig(chosen, chosen.forStoring(config.options()), config.connections()));
            server.stop();
        } catch (IOException | RuntimeException e) {
            disk.blame(e);
            throw e;
        } finally {
            server.death().ifPresent(context::notice);
            server.kill();
        }
        Path data = server.placement().data();
        Files.writeString(data.resolve(SEAL), seal(Folders.checksums(data)));
        Files.move(data, content);
    }

    /** Gives the server a copy of what {@link #obtain} gave, and refuses unless every byte is as it was loaded. */
    void restore(Path content) throws IOException {
        if (!seal(server.restore(content)).equals(Files.readString(content.resolve(SEAL)))) {
            throw new DbdynoException("The data in " + content
                    + " has changed since it was loaded.\nRun 'cache clear' to load it again, and check that disk.");
        }
    }

    private static String seal(Map<String, Long> checksums) {
        Map<String, Long> others = new TreeMap<>(checksums);
        others.remove(SEAL);
        return Sha256.of(others.toString());
    }

    static void createDatabase(Server server, ServerConfig config) {
        Schemas schemas = config.binaries().schemas();
        schemas.create(database(server, schemas.system()), DATABASE, config.options());
    }
}
