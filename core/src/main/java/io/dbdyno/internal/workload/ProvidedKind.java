package io.dbdyno.internal.workload;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.dbdyno.BadInputException;
import io.dbdyno.WorkloadProvider;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Names;
import io.dbdyno.internal.key.Settings;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** A workload from a jar of the user's. */
public final class ProvidedKind implements WorkloadKind {
    private final WorkloadProvider provider;

    private ProvidedKind(WorkloadProvider provider) {
        this.provider = provider;
    }

    /** Tests and applications often have a class loader of their own, below ours. */
    public static List<WorkloadKind> all() {
        ClassLoader loader =
                requireNonNullElse(Thread.currentThread().getContextClassLoader(), ProvidedKind.class.getClassLoader());
        try {
            return ServiceLoader.load(WorkloadProvider.class, loader).stream()
                    .<WorkloadKind>map(found -> new ProvidedKind(found.get()))
                    .toList();
        } catch (ServiceConfigurationError e) {
            throw new BadInputException(
                    "A workload on the class path cannot be loaded: " + e.getMessage()
                            + "\nIts class must be public, with a public constructor that takes nothing.",
                    e);
        }
    }

    @Override
    public String name() {
        return provider.name();
    }

    @Override
    public String description() {
        return "from " + provider.getClass().getName();
    }

    @Override
    public List<Key<?>> keys() {
        return provider.options().keySet().stream()
                .sorted()
                .<Key<?>>map(this::key)
                .toList();
    }

    @Override
    public ConfiguredWorkload configure(Settings settings) {
        Map<String, String> options = provider.options().keySet().stream()
                .collect(toMap(option -> option, option -> settings.get(key(option))));
        CodeBuilder builder = new CodeBuilder(name());
        try {
            provider.define(builder, options);
        } catch (IllegalArgumentException e) {
            throw new BadInputException(
                    "The workload " + name() + " refused its options " + options + ": " + e.getMessage()
                            + "\nCorrect the workload.* keys.",
                    e);
        }
        return new CodeWork(builder.code(), List.of(name(), options), settings.get(Keys.SEED));
    }

    private Key<String> key(String option) {
        return Key.text("workload." + Names.plain(option), "an option of " + name())
                .orElse(requireNonNull(provider.options().get(option)));
    }
}
