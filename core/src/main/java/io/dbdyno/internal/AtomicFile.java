package io.dbdyno.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.DbdynoException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Replaces a file so that a crash or a full disk leaves its old content. */
public final class AtomicFile {
    private AtomicFile() {}

    public static void write(Path file, String content) {
        Path draft = file.resolveSibling("." + file.getFileName() + ".tmp");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            // A stream, unlike a channel, is not closed by an interrupt.
            try (FileOutputStream out = new FileOutputStream(draft.toFile())) {
                out.write(content.getBytes(UTF_8));
                out.getFD().sync();
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE, StandardCopyOption.REPLACE_EXISTING);
        } catch (IOException e) {
            boolean cleared = !Files.exists(draft) || draft.toFile().delete();
            throw new DbdynoException(
                    "Cannot write " + file + " (" + e.getMessage() + "). What was written before is intact"
                            + (cleared ? "" : "; " + draft + " can be deleted")
                            + ".\nCheck the disk's free space and the folder's permissions.",
                    e);
        }
    }
}
