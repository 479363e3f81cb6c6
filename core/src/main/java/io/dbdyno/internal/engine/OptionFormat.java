package io.dbdyno.internal.engine;

import java.nio.file.Path;
import java.util.Optional;

/** How an engine's server reads its option file. */
public interface OptionFormat {
    /** Whose files are written like this, for a message. */
    String family();

    /** Whether the text is such a file from its first line on. */
    boolean recognises(Path file, String text);

    /** Whether a line belongs to such a file, so that the text may be one with a mistake. */
    boolean mentioned(String text);

    /** Whether a text that is known to be some server's option file is of this family. */
    default boolean claims(Path file, String text) {
        return recognises(file, text) || mentioned(text);
    }

    /** Adds the options that any version of the server reads. A relative include is found from the file that names it. */
    void parse(Path file, String text, OptionLines lines);

    /** What to do about a file in which the server finds nothing. */
    String adviceIfEmpty();

    /** The one version that reads a group, such as 10.11. */
    default Optional<String> versionOf(String group) {
        return Optional.empty();
    }

    /** Whether an option's values add up, where otherwise the last wins. */
    default boolean accumulates(String option) {
        return false;
    }
}
