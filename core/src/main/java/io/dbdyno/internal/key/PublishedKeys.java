package io.dbdyno.internal.key;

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
    public static final String ANCHOR = SETTINGS.name() + ".";

    private PublishedKeys() {}

    static List<Key<?>> all() {
        return Stream.concat(FIGURES.values().stream(), Key.declaredIn(PublishedKeys.class).stream())
                .toList();
    }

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

    public static Settings withAnchor(Settings settings, Settings anchor) {
        Map<String, Object> values = new LinkedHashMap<>(
                settings.only(name -> !name.startsWith(ANCHOR)).values());
        anchor.values().forEach((name, value) -> values.put(ANCHOR + name, value));
        return new Settings(values);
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
