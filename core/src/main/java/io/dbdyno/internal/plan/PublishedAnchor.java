package io.dbdyno.internal.plan;

import io.dbdyno.internal.key.Entry;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.key.PublishedKeys;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Ties published figures to the keys that they were measured with. */
final class PublishedAnchor {
    private PublishedAnchor() {}

    static Map<String, Entry> anchor(Collection<Entry> entries) {
        Map<String, Entry> anchor = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (Names.plain(entry.name()).startsWith(PublishedKeys.ANCHOR)) {
                String name = entry.name().substring(PublishedKeys.ANCHOR.length());
                anchor.put(Names.plain(name), entry.named(name));
            }
        }
        return anchor;
    }

    /** If the file's own keys give figures, ties them to the part's keys as they stand, so that any later change shows. */
    static Part anchored(Part part, Part own) {
        if (PublishedKeys.FIGURES.values().stream()
                .noneMatch(key -> own.entries().containsKey(key.name()))) {
            return part;
        }
        Map<String, Entry> entries = new LinkedHashMap<>(part.entries());
        entries.keySet()
                .removeIf(name ->
                        name.startsWith(PublishedKeys.ANCHOR) && !own.entries().containsKey(name));
        if (anchor(entries.values()).isEmpty()) {
            part.entries().forEach((name, entry) -> {
                if (!PublishedKeys.covers(name) && entry.source() != Entry.Source.REPLACED) {
                    List<String> items = name.equals(Keys.USERS.name())
                            ? entry.items().stream().limit(1).toList()
                            : entry.items();
                    entries.put(
                            PublishedKeys.ANCHOR + name,
                            entry.named(PublishedKeys.ANCHOR + entry.name()).with(items));
                }
            });
        }
        return new Part(part.name(), part.named(), entries, part.vary());
    }
}
