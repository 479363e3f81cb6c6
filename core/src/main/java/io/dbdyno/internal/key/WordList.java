package io.dbdyno.internal.key;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A list of words as one text: blanks part them, and quotes keep one together. Nothing is expanded. */
public final class WordList {
    private static final Pattern PIECE = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^\\s'\"]+)|(\\s+)|(.)");

    private WordList() {}

    public static List<String> split(String text) {
        List<String> words = new ArrayList<>();
        StringBuilder word = null;
        for (MatchResult piece : PIECE.matcher(text.strip() + " ").results().toList()) {
            if (piece.group(5) != null) {
                throw new IllegalArgumentException("words whose quotes are closed");
            }
            if (piece.group(4) == null) {
                word = word == null ? new StringBuilder() : word;
                word.append(
                        piece.group(3) != null
                                ? piece.group()
                                : piece.group().substring(1, piece.group().length() - 1));
            } else if (word != null) {
                words.add(word.toString());
                word = null;
            }
        }
        return words;
    }

    public static String join(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[^\\s'\"]+") ? word : "'" + word.replace("'", "'\"'\"'") + "'")
                .collect(Collectors.joining(" "));
    }
}
