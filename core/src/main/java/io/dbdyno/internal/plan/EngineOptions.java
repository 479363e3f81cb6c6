package io.dbdyno.internal.plan;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.key.Entry;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Server options for one engine only, such as {@code server.postgresql.shared_buffers}. A variant gets its own engine's. */
final class EngineOptions {
    private static final String PREFIX = Keys.SERVER.name() + ".";
    private static final Pattern SCOPED =
            Pattern.compile("server\\.(" + String.join("|", Engine.names()) + ")\\.(.+)", Pattern.CASE_INSENSITIVE);

    private EngineOptions() {}

    /** The engine that the entry is for, if it is for only one. */
    static Optional<String> scope(Entry entry) {
        Matcher scoped = SCOPED.matcher(entry.name());
        return scoped.matches() ? Optional.of(scoped.group(1).toLowerCase(Locale.ROOT)) : Optional.empty();
    }

    /** The entry as a variant on this engine has it: without its scope, or not at all if it is another engine's. */
    static Optional<Entry> on(Entry entry, Supplier<Optional<String>> engine) {
        Optional<String> scope = scope(entry);
        if (scope.isEmpty()) {
            return Optional.of(entry);
        }
        String option =
                PREFIX + entry.name().substring(PREFIX.length() + scope.get().length() + 1);
        String own = engine.get()
                .orElseThrow(() -> entry.error(
                        "this target's engine is not known before it runs, so '" + entry.name()
                                + "' cannot be applied.",
                        "Write '" + option + "'."));
        return own.equals(scope.get())
                ? Optional.of(new Entry(option, entry.items(), entry.source(), entry.origin()))
                : Optional.empty();
    }

    /** A variant's entries. An option for its engine wins over the same option for all. */
    static Map<String, Entry> on(Map<String, Entry> entries, Supplier<Optional<String>> engine) {
        Map<String, Entry> own = new LinkedHashMap<>(entries);
        entries.forEach((name, entry) -> {
            if (scope(entry).isPresent()) {
                own.remove(name);
                on(entry, engine).ifPresent(option -> own.put(Names.plain(option.name()), option));
            }
        });
        return own;
    }

    /** How a profile spells the option that is stored under this name, given the entry that it came from. */
    static String spelled(String stored, Entry from) {
        return scope(from)
                .map(engine -> PREFIX + engine + "." + stored.substring(PREFIX.length()))
                .orElse(stored);
    }
}
