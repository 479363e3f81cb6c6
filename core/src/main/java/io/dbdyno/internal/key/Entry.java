package io.dbdyno.internal.key;

import io.dbdyno.BadInputException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A key as someone set it, not yet validated.
 *
 * @param name as it was spelled
 * @param origin file and line, or flag, for errors
 * @param attached the value itself, where a program gave an object
 */
public record Entry(
        String name,
        List<String> items,
        Source source,
        String origin,
        @Nullable Attached attached) {
    public Entry(String name, List<String> items, Source source, String origin) {
        this(name, items, source, origin, null);
    }

    public enum Source {
        FILE,
        /** A flag or builder call, where one text may hold a comma-separated list. */
        FLAG,
        /** A file's key for a workload or target that was then replaced. It is kept only if the new one has it too. */
        REPLACED
    }

    /** The values of a key that takes a list. */
    public List<String> asList() {
        return source == Source.FLAG && items.size() == 1 ? split(items.get(0)) : items;
    }

    /** A key's default, as if it had been set. */
    public static <T> Entry ofDefault(Key<T> key) {
        return new Entry(
                key.name(), List.of(key.print(key.fallback().orElseThrow()).toString()), Source.FILE, "default");
    }

    public Entry with(List<String> values) {
        return new Entry(name, values, source, origin);
    }

    public Entry named(String other) {
        return new Entry(other, items, source, origin);
    }

    public Entry replaced() {
        return source == Source.FILE ? new Entry(name, items, Source.REPLACED, origin) : this;
    }

    public BadInputException error(String found, String fix) {
        return new BadInputException(origin + ": " + found + "\n" + fix);
    }

    /** Splits at commas; {@code \,} is a comma within a value. */
    public static List<String> split(String text) {
        return split(text, "");
    }

    /** Only where the next URL begins, since hosts and passwords may hold commas. */
    public static List<String> splitUrls(String text) {
        return split(text, "(?=\\s*(?i:jdbc:|[\\w+:]+://))");
    }

    private static List<String> split(String text, String before) {
        return Stream.of(text.split("(?<!\\\\)," + before, -1))
                .map(item -> item.replace("\\,", ",").strip())
                .toList();
    }
}
