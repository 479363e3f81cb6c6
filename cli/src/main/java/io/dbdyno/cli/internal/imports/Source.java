package io.dbdyno.cli.internal.imports;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.TextFile;
import java.nio.file.Path;

/**
 * A file that is being imported.
 *
 * @param file as the user named it
 * @param text decoded, without a byte-order mark
 */
public record Source(Path file, String text) {
    private static final int MAX_BYTES = 64 << 20;

    /** Refuses a file that is empty or is not text. */
    public static Source read(String name) {
        Path file = TextFile.path(name);
        String text = TextFile.read(file, MAX_BYTES);
        if (text.isBlank()) {
            throw new BadInputException(name + " is empty.\nCheck that it is the file you meant.");
        }
        // A log may have a few control characters, and ends in zeros if its machine crashed.
        if (text.chars()
                                .limit(4096)
                                .filter(c ->
                                        (c < ' ' && c != 0 && c != 0x1b && !Character.isWhitespace(c)) || c == 0xfffd)
                                .count()
                        > 16
                || text.chars().limit(64).anyMatch(c -> c == 0)) {
            throw new BadInputException(
                    name + " is not text.\nUnpack it if it is compressed, or check that it is the file you meant.");
        }
        return new Source(file, text);
    }
}
