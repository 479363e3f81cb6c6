package io.dbdyno.internal.cache;

import static java.util.Objects.requireNonNull;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Whole folders: copied, flushed, measured and removed. No symbolic link is followed. */
public final class Folders {
    private static final boolean POSIX =
            FileSystems.getDefault().supportedFileAttributeViews().contains("posix");

    private static final int FLUSHES_AT_ONCE = 16;

    private Folders() {}

    /** A new folder that only its owner can enter. */
    public static Path createPrivate(Path folder) throws IOException {
        return POSIX
                ? Files.createDirectory(
                        folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
                : Files.createDirectory(folder);
    }

    /**
     * Copies through a buffer, and returns once all of it is on disk. {@code Files.copy} may share blocks with the
     * source, and both that and write-back still in flight would change the cost of a trial's writes.
     *
     * @return the {@link #checksums} of what was copied
     */
    public static Map<String, Long> copy(Path from, Path to) throws IOException {
        Map<String, Long> checksums = new TreeMap<>();
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        for (Path source : walk(from)) {
            Path target = to.resolve(from.relativize(source));
            if (Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
                createPrivate(target);
                continue;
            }
            try (FileChannel in = FileChannel.open(source);
                    FileChannel out =
                            FileChannel.open(target, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                checksums.put(from.relativize(source).toString(), pour(in, out, buffer));
            }
        }
        flush(to);
        return checksums;
    }

    /** Each file's CRC-32C, by its relative path. */
    public static Map<String, Long> checksums(Path folder) throws IOException {
        Map<String, Long> checksums = new TreeMap<>();
        ByteBuffer buffer = ByteBuffer.allocateDirect(1 << 20);
        for (String file : sizes(folder).keySet()) {
            try (FileChannel in = FileChannel.open(folder.resolve(file))) {
                checksums.put(file, pour(in, null, buffer));
            }
        }
        return checksums;
    }

    private static long pour(FileChannel in, @Nullable FileChannel out, ByteBuffer buffer) throws IOException {
        CRC32C checksum = new CRC32C();
        while (in.read(buffer.clear()) >= 0) {
            checksum.update(buffer.flip().duplicate());
            while (out != null && buffer.hasRemaining()) {
                out.write(buffer);
            }
        }
        return checksum.getValue();
    }

    /** Returns once every file and folder in it is on disk. A disk serves several at a time, and PostgreSQL has a thousand. */
    public static void flush(Path folder) throws IOException {
        List<Callable<Boolean>> flushes = walk(folder).stream()
                .<Callable<Boolean>>map(path -> () -> force(path))
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(FLUSHES_AT_ONCE);
        try {
            for (Future<Boolean> flush : threads.invokeAll(flushes)) {
                flush.get();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new java.io.InterruptedIOException("interrupted");
        } catch (ExecutionException e) {
            throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
        } finally {
            threads.shutdownNow();
        }
    }

    private static boolean force(Path path) throws IOException {
        boolean file = Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS);
        if (file || (POSIX && Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))) {
            try (FileChannel channel =
                    FileChannel.open(path, file ? StandardOpenOption.WRITE : StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
        return file;
    }

    /** Each file's size in bytes, by its relative path. A file that vanishes meanwhile is left out. */
    public static Map<String, Long> sizes(Path folder) throws IOException {
        Map<String, Long> sizes = new TreeMap<>();
        Files.walkFileTree(folder, new Tolerant() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                sizes.put(folder.relativize(file).toString(), attributes.size());
                return FileVisitResult.CONTINUE;
            }
        });
        return sizes;
    }

    public static long bytes(Path folder) throws IOException {
        return sizes(folder).values().stream().mapToLong(Long::longValue).sum();
    }

    /** A folder that is not there is no error. */
    public static void delete(Path folder) throws IOException {
        Files.walkFileTree(folder, new Tolerant() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
                Files.deleteIfExists(file);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path directory, @Nullable IOException failure)
                    throws IOException {
                Files.deleteIfExists(directory);
                return FileVisitResult.CONTINUE;
            }
        });
    }

    /** The folders directly inside, by name; none if it is not there. */
    public static List<Path> children(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.filter(path -> Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS))
                    .sorted()
                    .toList();
        }
    }

    /** Refuses unless the folder's disk has this many bytes free. */
    public static void requireSpace(Path folder, long bytes, String purpose) throws IOException {
        long free = Files.getFileStore(folder).getUsableSpace();
        if (free < bytes) {
            throw new DbdynoException(
                    "About " + Units.bytes(bytes) + " of disk is needed for " + purpose + ", but " + folder + " has "
                            + Units.bytes(free)
                            + " free.\nFree some space, ask for less data, or set BENCH_CACHE_DIR to a folder on a larger disk.");
        }
    }

    /** The error for a failure in the cache folder, unless an interrupt caused it. */
    public static DbdynoException failure(Path folder, IOException cause) throws InterruptedException {
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return unusable(folder, cause);
    }

    public static DbdynoException unusable(Path folder, IOException cause) {
        String reason = cause instanceof AccessDeniedException
                ? "no permission for " + cause.getMessage()
                : cause instanceof NoSuchFileException
                        ? "no such file: " + cause.getMessage()
                        : cause instanceof FileAlreadyExistsException
                                ? "a file is in the way: " + cause.getMessage()
                                : String.valueOf(cause.getMessage());
        return new DbdynoException(
                "Cannot work in " + folder + " (" + reason
                        + ").\nCheck its permissions and free space, or set BENCH_CACHE_DIR to another folder.",
                cause);
    }

    private static List<Path> walk(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.toList();
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    private static class Tolerant extends SimpleFileVisitor<Path> {
        @Override
        public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
            if (failure instanceof NoSuchFileException) {
                return FileVisitResult.CONTINUE;
            }
            throw failure;
        }
    }
}
