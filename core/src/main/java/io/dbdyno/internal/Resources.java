package io.dbdyno.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Text bundled beside a class. */
public final class Resources {
    private Resources() {}

    public static String text(Class<?> owner, String name) {
        return find(owner, name).orElseThrow(() -> new IllegalStateException("missing resource " + name));
    }

    public static Optional<String> find(Class<?> owner, String name) {
        try (InputStream in = owner.getResourceAsStream(name)) {
            return in == null ? Optional.empty() : Optional.of(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The version of dbdyno. */
    public static String version() {
        return text(Resources.class, "version.txt").strip();
    }
}
