package io.dbdyno.internal.engine;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a database is and how to log in. The URL holds no password.
 *
 * @param secrets the driver's other secret options, such as a key store's password
 */
public record Endpoint(
        String url, @Nullable String user, @Nullable String password, Map<String, String> secrets) {
    public Endpoint(String url, @Nullable String user, @Nullable String password) {
        this(url, user, password, Map.of());
    }

    public Endpoint withPassword(String other) {
        return new Endpoint(url, user, other, secrets);
    }

    @Override
    public String toString() {
        return url;
    }
}
