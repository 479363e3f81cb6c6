package io.dbdyno.report.internal;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Keeps text that came from a profile or a server from steering the terminal. */
public final class PlainText {
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private PlainText() {}

    public static String oneLine(String text) {
        return CONTROL.matcher(text).replaceAll(" ");
    }

    /** {@code label: text}, with further lines aligned under the first, and a final newline. */
    public static String labelled(String label, String text) {
        String indent = "\n" + " ".repeat(label.length() + 2);
        return label + ": " + text.lines().map(PlainText::oneLine).collect(joining(indent)) + "\n";
    }
}
