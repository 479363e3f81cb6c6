package io.dbdyno.internal;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Words as a POSIX shell reads them back, whatever they hold. */
public final class Shell {
    private Shell() {}

    public static String word(String text) {
        return text.matches("[\\w./:=,%+@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    public static String line(List<String> words) {
        return words.stream().map(Shell::word).collect(joining(" "));
    }
}
