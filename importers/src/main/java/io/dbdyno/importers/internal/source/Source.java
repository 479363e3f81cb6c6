package io.dbdyno.importers.internal.source;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.TextFile;
import java.nio.file.Path;

/**
 * A file that is being imported.
 *
 * @param file as the user named it
 * @param text in which {@link TextFile#UNDECODED} stands for any stray byte
 */
public record Source(Path file, String text) {
    private static final int MAX_BYTES = 64 << 20;

    /** Refuses a file that is empty. */
    public static Source read(String name) {
        Path file = TextFile.path(name);
        String text = TextFile.readLeniently(file, MAX_BYTES);
        if (text.isBlank()) {
            throw new BadInputException(name + " is empty.\nCheck that it is the file you meant.");
        }
        return new Source(file, text);
    }
}
