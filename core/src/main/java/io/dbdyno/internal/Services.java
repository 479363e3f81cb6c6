package io.dbdyno.internal;

import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Finds the workloads, targets, engines and probes on the class path. */
public final class Services {
    /** A search reads the whole class path, and a large plan asks many thousands of times. */
    private static final Map<Class<?>, List<? extends Supplier<?>>> PROVIDERS = new ConcurrentHashMap<>();

    private Services() {}

    public static <T> List<T> all(Class<T> type) {
        return PROVIDERS
                .computeIfAbsent(
                        type,
                        absent -> ServiceLoader.load(type, type.getClassLoader()).stream()
                                .toList())
                .stream()
                .map(provider -> type.cast(provider.get()))
                .toList();
    }
}
