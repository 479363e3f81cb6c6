package io.dbdyno.cloud.internal.fleet;

import java.util.Locale;

/** What a machine is for. */
public enum Role {
    SERVER,
    CLIENT;

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
