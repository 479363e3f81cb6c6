package io.dbdyno.importers.internal.script;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The environment as a script sees and changes it. */
final class Environment {
    private final Map<String, Object> values = new HashMap<>();
    /** By identity, which tells a password that was read from a variable from one that only equals it. */
    private final IdentityHashMap<Object, String> origins = new IdentityHashMap<>();

    private final Set<String> missed = new TreeSet<>();
    private @Nullable Unknown changed;

    Environment(Map<String, String> given) {
        given.forEach((name, value) -> {
            String own = String.copyValueOf(value.toCharArray());
            values.put(name, own);
            if (!own.isEmpty()) {
                origins.put(own, name);
            }
        });
    }

    /** Text or an unknown, and nothing if the variable is not set. */
    @Nullable
    Object get(String name) {
        Object value = values.getOrDefault(name, changed);
        if (value == null) {
            missed.add(name);
        }
        return value;
    }

    void put(String name, Object value) {
        values.put(name, value);
    }

    void remove(String name) {
        values.remove(name);
    }

    /** Something that was not run may have set more variables. */
    void cloud(Unknown why) {
        changed = why;
    }

    Optional<String> originOf(Object value) {
        return Optional.ofNullable(origins.get(value));
    }

    /** The variables that were looked for in vain. */
    Set<String> missed() {
        return missed;
    }

    static Unknown unset(ScriptLine place, String name) {
        return new Unknown(place, "the environment variable " + name + " is not set", name);
    }
}
