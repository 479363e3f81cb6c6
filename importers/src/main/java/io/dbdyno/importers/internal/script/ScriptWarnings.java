package io.dbdyno.importers.internal.script;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** The warnings of one import. Some can be worded only once the scripts have ended. */
final class ScriptWarnings {
    private static final int MOST = 200;

    private final Map<String, Supplier<String>> warnings = new LinkedHashMap<>();
    private final Set<ScriptLine> secretLines = new HashSet<>();

    void add(String text) {
        later(text, () -> text);
    }

    void later(String identity, Supplier<String> text) {
        if (warnings.size() < MOST) {
            warnings.putIfAbsent(identity, text);
        }
    }

    void holdsPassword(ScriptLine place) {
        secretLines.add(place);
    }

    /** A word of the script in quotes, unless it may be part of a password. */
    String quoted(ScriptLine place, String word) {
        return secretLines.contains(place) || !word.matches("[\\w!/.:-]{1,40}") ? "a word" : "'" + word + "'";
    }

    List<String> all() {
        return warnings.values().stream().map(Supplier::get).distinct().toList();
    }
}
