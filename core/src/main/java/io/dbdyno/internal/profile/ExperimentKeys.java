package io.dbdyno.internal.profile;

import java.util.List;

/** The keys of an experiment as a whole. Where several profiles set one, the first wins. */
public final class ExperimentKeys {
    public static final Key<Integer> TRIALS =
            Key.integer("trials", 1, 10_000, "trials of each variant; by default 3, or 5 in a comparison");

    public static final List<Key<?>> ALL = List.of(TRIALS);

    private ExperimentKeys() {}
}
