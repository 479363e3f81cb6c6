package io.dbdyno.internal.profile;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Figures that someone else published for a variant. Views show them; nothing is computed from them. */
public final class PublishedKeys {
    private static final String PREFIX = "published.";

    /** By the metric's name. */
    public static final Map<String, Key<Double>> FIGURES = figures();

    public static final Key<String> SOURCE = Key.text(PREFIX + "source", "who published the figures, and where");
    public static final Key<String> MEASURED_ON =
            Key.text(PREFIX + "measured-on", "what the published figures were measured on");
    public static final Key<String> DEPARTURES = Key.text(
                    PREFIX + "departures", "how a run of this profile is known to differ from the published one")
            .list();
    private static final Key<String> SETTINGS = Key.text(
                    PREFIX + "settings",
                    "the keys that the figures belong to; by default those of the profile that gives the figures")
            .section();
    private static final String ANCHOR = SETTINGS.name() + ".";

    static final List<Key<?>> ALL = Stream.<Key<?>>concat(
                    FIGURES.values().stream(), Stream.of(SOURCE, MEASURED_ON, DEPARTURES, SETTINGS))
            .toList();

    private PublishedKeys() {}

    public static boolean covers(String key) {
        return key.startsWith(PREFIX);
    }

    public static boolean hasFigures(Settings settings) {
        return FIGURES.values().stream().anyMatch(key -> settings.find(key).isPresent());
    }

    /** The keys that the figures belong to; empty if they are not known. */
    public static Settings anchor(Settings settings) {
        Map<String, Object> values = new LinkedHashMap<>();
        settings.only(name -> name.startsWith(ANCHOR))
                .values()
                .forEach((name, value) -> values.put(name.substring(ANCHOR.length()), value));
        return new Settings(values);
    }

    static Map<String, Entry> anchor(Collection<Entry> entries) {
        Map<String, Entry> anchor = new LinkedHashMap<>();
        for (Entry entry : entries) {
            if (Names.plain(entry.name()).startsWith(ANCHOR)) {
                String name = entry.name().substring(ANCHOR.length());
                anchor.put(Names.plain(name), new Entry(name, entry.items(), entry.source(), entry.origin()));
            }
        }
        return anchor;
    }

    static Settings withAnchor(Settings settings, Settings anchor) {
        Map<String, Object> values = new LinkedHashMap<>(
                settings.only(name -> !name.startsWith(ANCHOR)).values());
        anchor.values().forEach((name, value) -> values.put(ANCHOR + name, value));
        return new Settings(values);
    }

    /** If the file's own keys give figures, ties them to the part's keys as they stand, so that any later change shows. */
    static Part anchored(Part part, Part own) {
        if (FIGURES.values().stream().noneMatch(key -> own.entries().containsKey(key.name()))) {
            return part;
        }
        Map<String, Entry> entries = new LinkedHashMap<>(part.entries());
        entries.keySet()
                .removeIf(name -> name.startsWith(ANCHOR) && !own.entries().containsKey(name));
        if (anchor(entries.values()).isEmpty()) {
            part.entries().forEach((name, entry) -> {
                if (!covers(name) && entry.source() != Entry.Source.REPLACED) {
                    List<String> items = name.equals(Keys.USERS.name())
                            ? entry.items().stream().limit(1).toList()
                            : entry.items();
                    entries.put(ANCHOR + name, new Entry(ANCHOR + entry.name(), items, entry.source(), entry.origin()));
                }
            });
        }
        return new Part(part.name(), part.named(), entries, part.vary());
    }

    private static Map<String, Key<Double>> figures() {
        Map<String, Key<Double>> figures = new LinkedHashMap<>();
        for (String metric : List.of("nopm", "tpm", "tps", "qps")) {
            figures.put(
                    metric,
                    Key.number(
                            PREFIX + metric,
                            1e-6,
                            1e12,
                            "a published " + metric.toUpperCase(Locale.ROOT)
                                    + ", which reports show beside the measured one"));
        }
        return Collections.unmodifiableMap(figures);
    }
}
