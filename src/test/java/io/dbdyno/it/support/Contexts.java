package io.dbdyno.it.support;

import io.dbdyno.internal.context.Context;

/** Variations of a run's context. */
public final class Contexts {
    private Contexts() {}

    /** As under {@code --replace}. */
    public static Context replacingData(Context of) {
        return new Context(of.events(), of.consent(), of.passwords(), of.environment(), of.clock(), true);
    }
}
