package io.dbdyno.internal.engine;

import org.jspecify.annotations.Nullable;

/** Where a database is and how to log in. The URL holds no password. */
public record Endpoint(
        String url, @Nullable String user, @Nullable String password) {
    @Override
    public String toString() {
        return url;
    }
}
