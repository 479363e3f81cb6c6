package io.dbdyno.internal.model;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something that is not the same on the two sides of a comparison. A side's value is absent if it has none.
 *
 * @param name a profile key, a fact of the environment, or {@code server.} and an effective option
 * @param varied whether it was varied on purpose, or follows from what was
 */
public record Difference(
        String name, @Nullable String baseline, @Nullable String candidate, boolean varied) {
    private static final int WIDEST = 48;
    /** How much of what two long values share is shown before the place where they part. */
    private static final int CONTEXT = 16;

    private static final Pattern FLAG = Pattern.compile("([A-Za-z][\\w.-]*)(?:=(.*))?");

    /** As it is shown: one for each flag that differs if the values are lists of flags, and with long values cut. */
    public List<Difference> narrowed() {
        Map<String, String> before = flags(baseline);
        Map<String, String> after = flags(candidate);
        boolean lists = !before.equals(after)
                && !before.isEmpty()
                && !after.isEmpty()
                && Math.max(before.size(), after.size()) > 1;
        return !lists
                ? List.of(cut())
                : Stream.concat(before.keySet().stream(), after.keySet().stream())
                        .distinct()
                        .filter(flag -> !Objects.equals(before.get(flag), after.get(flag)))
                        .map(flag -> new Difference(
                                        name + ": " + shortened(flag, 0), before.get(flag), after.get(flag), varied)
                                .cut())
                        .toList();
    }

    /** Empty unless every item is {@code flag} or {@code flag=value}, and none comes twice. */
    private static Map<String, String> flags(@Nullable String value) {
        Map<String, String> flags = new LinkedHashMap<>();
        for (String item : Objects.requireNonNullElse(value, "").split(",", -1)) {
            Matcher flag = FLAG.matcher(item.strip());
            if (!flag.matches() || flags.put(flag.group(1), Objects.requireNonNullElse(flag.group(2), "set")) != null) {
                return Map.of();
            }
        }
        return flags;
    }

    private Difference cut() {
        int parting = baseline == null || candidate == null
                ? 0
                : Arrays.mismatch(
                        baseline.codePoints().toArray(), candidate.codePoints().toArray());
        return new Difference(
                name,
                baseline == null ? null : shortened(baseline, parting),
                candidate == null ? null : shortened(candidate, parting),
                varied);
    }

    /** Narrow enough for a table, and still showing the character at that place. */
    public static String shortened(String text, int place) {
        int[] all = text.codePoints().toArray();
        if (all.length <= WIDEST) {
            return text;
        }
        int from = place < WIDEST - CONTEXT ? 0 : Math.min(place - CONTEXT, all.length - WIDEST);
        return (from > 0 ? "..." : "") + new String(all, from, WIDEST) + (from + WIDEST < all.length ? "..." : "");
    }
}
