package io.dbdyno.cloud.internal.fleet;

import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.cache.Lease;
import io.dbdyno.internal.context.Context;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * A fleet's private folder in the cache, for its keys. Its run holds a lock beside it, so a folder whose lock is free
 * belongs to a run that has ended.
 */
public final class FleetFolder implements AutoCloseable {
    public static final Pattern ID = Pattern.compile("dbdyno-[0-9a-f]{12}");

    /** What this machine knows of a fleet's run. */
    public enum Run {
        ALIVE,
        ENDED,
        /** It was started elsewhere, or with another cache. */
        UNKNOWN
    }

    private final Path path;
    private final Lease lease;

    private FleetFolder(Path path, Lease lease) {
        this.path = path;
        this.lease = lease;
    }

    /** For a new fleet, with a new id. */
    public static FleetFolder create(Context context) {
        byte[] id = new byte[6];
        new SecureRandom().nextBytes(id);
        Path path = path("dbdyno-" + HexFormat.of().formatHex(id), context);
        try {
            Files.createDirectories(path.getParent());
            Lease lease = Lease.attempt(lock(path), false).orElseThrow();
            Folders.createPrivate(path);
            return new FleetFolder(path, lease);
        } catch (IOException e) {
            throw Folders.unusable(context.cacheDir(), e);
        }
    }

    /** The folder of a run that has ended. Empty if there is none here, or its run is alive. */
    public static Optional<FleetFolder> adopt(String fleet, Context context) {
        Path path = path(fleet, context);
        try {
            return ID.matcher(fleet).matches() && Files.isDirectory(path)
                    ? Lease.attempt(lock(path), false).map(lease -> new FleetFolder(path, lease))
                    : Optional.empty();
        } catch (IOException e) {
            throw Folders.unusable(context.cacheDir(), e);
        }
    }

    public static Run run(String fleet, Context context) {
        if (!ID.matcher(fleet).matches() || !Files.isDirectory(path(fleet, context))) {
            return Run.UNKNOWN;
        }
        Optional<FleetFolder> free = adopt(fleet, context);
        free.ifPresent(FleetFolder::close);
        return free.isPresent() ? Run.ENDED : Run.ALIVE;
    }

    public String fleet() {
        return path.getFileName().toString();
    }

    public Path path() {
        return path;
    }

    /** For when nothing of the fleet is left. */
    public void remove() {
        try (lease) {
            Folders.delete(path);
            Files.deleteIfExists(lock(path));
        } catch (IOException e) {
            // The keys that stay open nothing any more.
        }
    }

    @Override
    public void close() {
        lease.close();
    }

    private static Path path(String fleet, Context context) {
        return context.cacheDir().resolve("fleets").resolve(fleet);
    }

    private static Path lock(Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".lock");
    }
}
