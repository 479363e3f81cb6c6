package io.dbdyno.internal;

import java.util.List;
import java.util.ServiceLoader;

/** Finds the workloads, targets, engines and probes on the class path. */
public final class Services {
    private Services() {}

    public static <T> List<T> all(Class<T> type) {
        return ServiceLoader.load(type, type.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }
}
