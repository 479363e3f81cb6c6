package io.dbdyno.internal.target.embedded;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.cache.CacheLayout;
import io.dbdyno.internal.cache.CacheSlot;
import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.cache.Lease;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.server.Binaries;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.engine.server.ServerKind;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.managed.DataLoad;
import io.dbdyno.internal.target.managed.Host;
import io.dbdyno.internal.target.managed.LoadedData;
import io.dbdyno.internal.target.managed.LoadedState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** This machine, where a server is a child process and loaded data is a folder in the cache. */
public final class EmbeddedHost implements Host {
    public static final String LOOPBACK = "127.0.0.1";

    /** In a server's folder: the file by which other runs know that it idles between experiments. */
    private static final String IDLES = "resident";
    /** In a loaded data directory: a hash of all its other files. */
    private static final String SEAL = "dbdyno-checksum";

    private final String address;
    private final Context context;
    private final Map<CacheSlot, Lease> leases = new HashMap<>();
    /** Data that the cache cannot name. It is in a server's folder, and so goes with what a killed run leaves. */
    private final List<Path> uncached = new ArrayList<>();

    private boolean hasServer;

    /** Its servers listen on this IP address alone. */
    public EmbeddedHost(String address, Context context) {
        this.address = address;
        this.context = context;
    }

    static Settings binariesChoice(Settings settings) {
        return settings.only(
                Set.of(ServerKeys.ENGINE.name(), ServerKeys.HOME.name(), ServerKeys.VERSION.name())::contains);
    }

    @Override
    public Settings choice(Settings settings) {
        return binariesChoice(settings);
    }

    @Override
    public Binaries find(Settings choice) throws IOException, InterruptedException {
        return ServerKind.of(choice).find(choice, context);
    }

    @Override
    public EmbeddedServer newServer(boolean staysUp) throws IOException {
        Path work = CacheLayout.of(context).work();
        if (!staysUp && !hasServer && hasBusyServer(work)) {
            context.notice(
                    "Another run is using this cache and a server of its own. Each will disturb the other's figures.");
        }
        hasServer = true;
        EmbeddedServer server = EmbeddedServer.create(work, address, context);
        try {
            if (staysUp) {
                Files.createFile(server.placement().folder().resolve(IDLES));
            }
            return server;
        } catch (IOException e) {
            try (server) {
                throw e;
            }
        }
    }

    @Override
    public boolean startsEmpty() {
        return true;
    }

    @Override
    public long memory() {
        return Demand.machineMemory();
    }

    @Override
    public long freeDisk() throws IOException {
        return Files.getFileStore(context.cacheDir()).getUsableSpace();
    }

    /** For the data, unless it is cached, and for a working copy that grows by a quarter. */
    @Override
    public void requireRoom(DataLoad load) throws IOException {
        Folders.delete(RestoredCopy.folder(context));
        EmbeddedServer server = (EmbeddedServer) load.server();
        CacheSlot slot = load.isRepeatable() ? key(load).slot(context) : null;
        boolean cached = slot != null && slot.isComplete();
        long stored = slot != null && cached ? slot.bytes() : load.data().estimatedBytes();
        stored += load.isRepeatable() ? 0 : Folders.bytes(server.aside());
        String what = DataLoad.describe(load.data());
        Folders.requireSpace(
                context.cacheDir(),
                (cached ? 0 : stored)
                        + stored
                        + stored / 4
                        + load.config().setup().overheadBytes(load.config().options())
                        - Folders.bytes(server.placement().data()),
                cached ? "a working copy of " + what : what + " and its working copy");
    }

    @Override
    public LoadedData obtain(DataLoad load) throws IOException, InterruptedException {
        Path content = load.isRepeatable() ? cached(load) : uncached(load);
        return new LoadedData((server, config) -> restore(content, (EmbeddedServer) server), LoadedState.in(content));
    }

    @Override
    public void close() {
        leases.values().forEach(Lease::close);
        leases.clear();
        try {
            for (Path content : uncached) {
                Folders.delete(content);
            }
        } catch (IOException e) {
            throw Folders.unusable(context.cacheDir(), e);
        }
    }

    private static boolean hasBusyServer(Path work) throws IOException {
        for (Path other : ServerFolder.in(work)) {
            if (ServerFolder.inUse(other) && !Files.exists(other.resolve(IDLES))) {
                return true;
            }
        }
        return false;
    }

    private static DataKey key(DataLoad load) throws IOException {
        return DataKey.of(
                load.data(), (Binaries) load.config().build(), load.config().options());
    }

    private Path cached(DataLoad load) throws IOException, InterruptedException {
        DataKey key = key(load);
        CacheSlot slot = key.slot(context);
        if (!leases.containsKey(slot)) {
            if (slot.isComplete()) {
                context.step("using the cached " + DataLoad.describe(load.data()));
            }
            leases.put(slot, slot.obtain(key.description(), content -> load(load, content), context));
        }
        return slot.content();
    }

    private Path uncached(DataLoad load) throws IOException, InterruptedException {
        Path content = ((EmbeddedServer) load.server()).placement().folder().resolve("loaded-" + uncached.size());
        uncached.add(content);
        load(load, content);
        return content;
    }

    private void load(DataLoad load, Path content) throws IOException, InterruptedException {
        EmbeddedServer server = (EmbeddedServer) load.server();
        Path data = server.placement().data();
        DiskWatch disk = new DiskWatch(server, context.cacheDir());
        try (disk) {
            load.run(load.isRepeatable() ? "storing the data in the cache" : "storing the data")
                    .storeIn(data);
        } catch (IOException | RuntimeException e) {
            disk.blame(e);
            throw e;
        }
        Files.writeString(data.resolve(SEAL), seal(Folders.checksums(data)));
        Files.move(data, content);
    }

    /** Refuses unless every byte is as it was loaded. */
    private static void restore(Path content, EmbeddedServer server) throws IOException {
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
}
