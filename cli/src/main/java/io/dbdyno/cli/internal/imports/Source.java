package io.dbdyno.cli.internal.imports;

import java.nio.file.Path;

/**
 * A file that is being imported.
 *
 * @param file as the user named it
 * @param text decoded, without a byte-order mark
 */
public record Source(Path file, String text) {}
