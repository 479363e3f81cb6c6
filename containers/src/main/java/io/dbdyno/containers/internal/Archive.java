package io.dbdyno.containers.internal;

import io.dbdyno.internal.cache.Folders;
import io.dbdyno.internal.engine.server.ServerConfig;
import io.dbdyno.internal.target.managed.DataSnapshot;
import io.dbdyno.internal.target.managed.ManagedServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A data directory as a tar file. The file has no name where the system allows that, so not even a killed run leaves it. */
final class Archive implements DataSnapshot, AutoCloseable {
    private final Path path;
    /** Unlike a channel, it survives an interrupt. */
    private final RandomAccessFile file;

    private final boolean named;
    private final String password;

    private Archive(Path path, String password) throws IOException {
        this.password = password;
        this.path = path;
        this.file = new RandomAccessFile(path.toFile(), "rw");
        this.named = !path.toFile().delete();
    }

    static Archive in(Path folder, String password) {
        try {
            return new Archive(Files.createTempFile(Files.createDirectories(folder), "container-", ".tar"), password);
        } catch (IOException e) {
            throw Folders.unusable(folder, e);
        }
    }

    /** That of the account in the data, which only a new data directory can be given. */
    String password() {
        return password;
    }

    /** Gives the bytes written. */
    long write(InputStream tar) throws IOException {
        byte[] buffer = new byte[1 << 16];
        for (int count = tar.read(buffer); count >= 0; count = tar.read(buffer)) {
            file.write(buffer, 0, count);
        }
        // Or the kernel would write it during a trial.
        file.getFD().sync();
        return file.length();
    }

    /** From the start. Several may read at once, and closing a stream leaves the archive open. */
    InputStream read() {
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
            }

            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                synchronized (file) {
                    file.seek(position);
                    int count = file.read(buffer, offset, length);
                    position += Math.max(0, count);
                    return count;
                }
            }
        };
    }

    @Override
    public void restore(ManagedServer server, ServerConfig config) throws InterruptedException {
        ((ContainerServer) server).replace(config, this);
    }

    @Override
    public void close() {
        try {
            file.close();
            if (named) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw Folders.unusable(path, e);
        }
    }
}
