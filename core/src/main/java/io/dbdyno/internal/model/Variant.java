package io.dbdyno.internal.model;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.key.Settings;

/**
 * One workload, target, server configuration and user count.
 *
 * @param name unique in its experiment
 * @param series the name without the user count: the variants of one user sweep share it
 */
public record Variant(String name, String series, Settings settings) {
    public int users() {
        return settings.get(Keys.USERS);
    }
}
