package io.dbdyno.cloud.internal.agent;

import org.jspecify.annotations.Nullable;

/** How an agent asks the user at the controller for a password. */
public interface PasswordPrompt {

    /** Null if there is nobody to ask. */
    @Nullable
    String password(String account);
}
