package io.dbdyno.internal.profile;

import io.dbdyno.internal.options.OptionName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One named set of keys, which its {@code vary} and {@code users} multiply into variants. Both maps are keyed by the
 * plain form of the name.
 *
 * @param named whether the name was given on purpose, rather than taken from the file
 */
record Part(String name, boolean named, Map<String, Entry> entries, Map<String, Entry> vary) {
    static final Part EMPTY = new Part("", false, Map.of(), Map.of());

    Part with(Entry entry) {
        String key = Names.plain(entry.name());
        Map<String, Entry> set = new LinkedHashMap<>(entries);
        Map<String, Entry> varied = new LinkedHashMap<>(vary);
        Entry before = set.get(key);
        boolean choosesKind = key.equals(Keys.WORKLOAD.name()) || key.equals(Keys.TARGET.name());
        if (choosesKind && (before == null || !before.items().equals(entry.items()))) {
            String section = key.substring(0, key.indexOf('.') + 1);
            set.replaceAll((other, old) -> other.startsWith(section) ? old.replaced() : old);
            varied.replaceAll((other, old) -> other.startsWith(section) ? old.replaced() : old);
        }
        // The server lets the last of skip-x, loose-x and x win, so an earlier one must not outlast this.
        set.keySet().removeIf(other -> !other.equals(key) && isSameOption(other, key));
        varied.keySet().removeIf(other -> isSameOption(other, key));
        set.put(key, entry);
        varied.remove(key);
        return new Part(name, named, set, varied);
    }

    Part varying(Entry entry) {
        String key = Names.plain(entry.name());
        if (key.equals(Keys.USERS.name())) {
            return with(entry);
        }
        Map<String, Entry> varied = new LinkedHashMap<>(vary);
        varied.put(key, entry);
        return new Part(name, named, entries, varied);
    }

    /** This part's keys, overridden by another's. */
    Part under(Part top) {
        Part merged = top.name.isEmpty() ? this : new Part(top.name, top.named, entries, vary);
        // A new kind comes first, so that it replaces the keys below it and not its own.
        for (Key<String> kind : List.of(Keys.WORKLOAD, Keys.TARGET)) {
            Entry entry = top.entries.get(kind.name());
            merged = entry == null ? merged : merged.with(entry);
        }
        for (Entry entry : top.entries.values()) {
            merged = merged.with(entry);
        }
        for (Entry entry : top.vary.values()) {
            merged = merged.varying(entry);
        }
        return merged;
    }

    Part called(String newName, boolean onPurpose) {
        return new Part(newName, onPurpose, entries, vary);
    }

    private static boolean isSameOption(String one, String other) {
        String prefix = Keys.SERVER.name() + ".";
        return one.startsWith(prefix)
                && other.startsWith(prefix)
                && OptionName.of(one.substring(prefix.length()))
                        .identity()
                        .equals(OptionName.of(other.substring(prefix.length())).identity());
    }
}
