package io.dbdyno.internal.key;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.dbdyno.BadInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Validated keys by dotted name. A value is a string, number or boolean, or a list of those, so settings travel as
 * JSON; or it is {@link Attached}, and stays in this JVM. They never hold a secret.
 */
public record Settings(@JsonValue Map<String, Object> values) {
    public static final Settings EMPTY = new Settings(Map.of());

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Settings {
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** The key's value or its default. */
    public <T> Optional<T> find(Key<T> key) {
        Object value = values.get(key.name());
        return value == null ? key.fallback() : Optional.of(key.parse(value.toString()));
    }

    /** The value of a key that is required or has a default. */
    public <T> T get(Key<T> key) {
        return find(key)
                .orElseThrow(() -> new BadInputException(key.name() + " is not set (" + key.help()
                        + ").\nSet it in the profile, or with --set " + key.name() + "=VALUE."));
    }

    /** The object that a program gave for the key. A stored profile has only its label, and is refused. */
    public <T> T attached(Key<String> key, Class<T> type) {
        if (values.get(key.name()) instanceof Attached attached && type.isInstance(attached.value())) {
            return type.cast(attached.value());
        }
        throw new BadInputException(
                key.name()
                        + " stands for an object in a Java program, which a profile cannot hold.\nRun the program or test that made it.");
    }

    public <T> List<T> list(Key<T> key) {
        Object value = values.get(key.name());
        return value == null ? List.of() : items(key, value);
    }

    /** A section's names, without its prefix, each with its values in order. */
    public <T> Map<String, List<T>> section(Key<T> key) {
        String prefix = key.name() + ".";
        Map<String, List<T>> section = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (name.startsWith(prefix)) {
                section.put(name.substring(prefix.length()), items(key, value));
            }
        });
        return section;
    }

    public <T> Settings with(Key<T> key, T value) {
        return with(key.name(), key.print(value));
    }

    public Settings with(String name, Object value) {
        Map<String, Object> changed = new LinkedHashMap<>(values);
        changed.put(name, value);
        return new Settings(changed);
    }

    /** The keys whose names pass the test. */
    public Settings only(Predicate<String> names) {
        Map<String, Object> kept = new LinkedHashMap<>(values);
        kept.keySet().removeIf(names.negate());
        return new Settings(kept);
    }

    private static <T> List<T> items(Key<T> key, Object value) {
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return items.stream().map(item -> key.parse(item.toString())).toList();
    }
}
