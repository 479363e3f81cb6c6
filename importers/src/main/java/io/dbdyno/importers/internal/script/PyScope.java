package io.dbdyno.importers.internal.script;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of a module, a call or a comprehension. */
final class PyScope {
    private final Map<String, Object> values = new HashMap<>();
    private final Set<String> globals = new HashSet<>();
    private final @Nullable PyScope outer;

    PyScope(@Nullable PyScope outer) {
        this.outer = outer;
    }

    /** A name that the script has not bound is one of Python's or HammerDB's. */
    Object get(String name) {
        for (PyScope scope = globals.contains(name) ? module() : this; scope != null; scope = scope.outer) {
            Object value = scope.values.get(name);
            if (value != null) {
                return value;
            }
        }
        return new PyValues.Outside(name);
    }

    void put(String name, Object value) {
        (globals.contains(name) ? module() : this).values.put(name, value);
    }

    void declareGlobal(String name) {
        globals.add(name);
    }

    /** Code that was not read may have set any of the module's variables. */
    void forget(Unknown why, ScriptLimits limits) {
        limits.handle(module().values.size());
        module().values
                .replaceAll((name, value) ->
                        value instanceof PyValues.Outside || value instanceof PyCalls.Defined ? value : why);
    }

    private PyScope module() {
        PyScope scope = this;
        while (scope.outer != null) {
            scope = scope.outer;
        }
        return scope;
    }
}
