package io.dbdyno.internal.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Rewrites YAML that is laid out with tabs, which YAML forbids. Tabs in quotes, and within a block's own text, stay. */
final class TabStops {
    /** The widths that editors give a tab. */
    static final List<Integer> WIDTHS = List.of(2, 4, 8);

    private static final Pattern BLOCK_HEADER =
            Pattern.compile("[:-] ++(?:[&!]\\S++ ++)?[|>][+\\-\\d]{0,2}(?: *+$| ++#)");

    private TabStops() {}

    static String expand(String yaml, int width) {
        List<String> lines = new ArrayList<>();
        int owner = -1;
        String blockIndent = null;
        for (String line : yaml.split("\n", -1)) {
            String indent = line.substring(0, lengthOf(line, " \t"));
            if (owner >= 0
                    && blockIndent == null
                    && !line.isBlank()
                    && spaces(indent, width).length() > owner) {
                blockIndent = indent;
            }
            if (blockIndent != null && line.startsWith(blockIndent)) {
                lines.add(spaces(blockIndent, width) + line.substring(blockIndent.length()));
            } else if (line.isBlank()) {
                lines.add("");
            } else if (blockIndent != null
                    && spaces(indent, width).length()
                            >= spaces(blockIndent, width).length()) {
                lines.add(spaces(indent, width) + line.substring(indent.length()));
            } else {
                int lead = lengthOf(line, " \t-");
                String opening = spaces(line.substring(0, lead), width);
                String rest = separated(line.substring(lead));
                boolean opensBlock = !rest.startsWith("#")
                        && BLOCK_HEADER.matcher(opening + rest).find();
                // The text of "- |" need only be deeper than the dash, and that of "- key: |" than the key.
                owner = !opensBlock
                        ? -1
                        : "|>".indexOf(rest.charAt(0)) >= 0 ? opening.lastIndexOf('-') : opening.length();
                blockIndent = null;
                lines.add(opening + rest);
            }
        }
        return String.join("\n", lines);
    }

    /** The first line that is indented with a tab, from 1. */
    static int firstLine(String yaml) {
        return 1
                + (int) yaml.lines()
                        .takeWhile(line -> line.lastIndexOf('\t', lengthOf(line, " \t-")) < 0)
                        .count();
    }

    private static int lengthOf(String line, String characters) {
        int end = 0;
        while (end < line.length() && characters.indexOf(line.charAt(end)) >= 0) {
            end++;
        }
        return end;
    }

    private static String spaces(String opening, int width) {
        StringBuilder text = new StringBuilder();
        opening.chars()
                .forEach(c ->
                        text.append(c == '\t' ? " ".repeat(width - text.length() % width) : Character.toString(c)));
        return text.toString();
    }

    private static String separated(String rest) {
        char[] text = rest.toCharArray();
        char quote = 0;
        for (int i = 0; i < text.length; i++) {
            if (quote == '"' && text[i] == '\\') {
                i++;
            } else if (quote != 0) {
                quote = text[i] == quote ? '\0' : quote;
            } else if ((text[i] == '"' || text[i] == '\'') && (i == 0 || !Character.isLetterOrDigit(text[i - 1]))) {
                quote = text[i];
            } else if (text[i] == '\t') {
                text[i] = ' ';
            }
        }
        return new String(text);
    }
}
