package io.dbdyno.internal.key;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import io.dbdyno.BadInputException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Validated keys by dotted name. A value is a string, number or boolean, or a list of those, so settings travel as
 * JSON; or it is {@link Attached}, and stays in this JVM. They never hold a secret.
 */
public final class Settings {
    public static final Settings EMPTY = new Settings(Map.of());

    private final Map<String, Object> values;

    /** What has been worked out from the values, by its key or its class. */
    private final Map<Object, Object> known = new ConcurrentHashMap<>();

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Settings(Map<String, Object> values) {
        this.values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    @JsonValue
    public Map<String, Object> values() {
        return values;
    }

    /** The key's value or its default. */
    public <T> Optional<T> find(Key<T> key) {
        Object value = values.get(key.name());
        return value == null ? key.fallback() : Optional.of(remembered(key, () -> typed(key, value)));
    }

    /** The one object of this class that these settings stand for, such as their workload. */
    public <T> T once(Class<T> type, Supplier<T> make) {
        return remembered(type, make);
    }

    /** The value of a key that is required or has a default. */
    public <T> T get(Key<T> key) {
        return find(key)
                .orElseThrow(() -> new BadInputException(key.name() + " is not set (" + key.help()
                        + ").\nSet it in the profile, or with --set " + key.name() + "=VALUE."));
    }

    /** Whether the key is set, whatever its default. */
    public boolean has(Key<?> key) {
        return values.containsKey(key.name());
    }

    /** The value as it is stored; of an object, its label. */
    public Optional<String> text(Key<?> key) {
        return Optional.ofNullable(values.get(key.name())).map(Object::toString);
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

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Settings settings && values.equals(settings.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return values.toString();
    }

    /** Not computeIfAbsent, because making one value reads others. */
    @SuppressWarnings("unchecked")
    private <T> T remembered(Object what, Supplier<T> make) {
        if (!known.containsKey(what)) {
            known.putIfAbsent(what, make.get());
        }
        return (T) Objects.requireNonNull(known.get(what));
    }

    /** The library attaches an object only to the key of its class. */
    @SuppressWarnings("unchecked")
    private static <T> T typed(Key<T> key, Object value) {
        return value instanceof Attached attached ? (T) attached.value() : key.parse(value.toString());
    }

    private static <T> List<T> items(Key<T> key, Object value) {
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return items.stream().map(item -> key.parse(item.toString())).toList();
    }
}
