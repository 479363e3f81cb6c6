package io.dbdyno.cloud.internal.agent;

import org.jspecify.annotations.Nullable;

/** What an agent asks of whoever is at the controller. */
public interface Prompts {
    void consent(String plan) throws InterruptedException;

    void consentExplicitly(String plan) throws InterruptedException;

    void canConsent(String plan) throws InterruptedException;

    /** Null if there is nobody to ask. */
    @Nullable
    String password(String account) throws InterruptedException;
}
