package io.dbdyno.internal.target;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.model.Cost;
import io.dbdyno.internal.model.Variant;
import java.util.Optional;

/** What a target keeps in the result folder. It is there again when the experiment is resumed, and holds no secret. */
public interface Journal {
    /** Keeps nothing. */
    Journal NONE = new Journal() {};

    default Optional<String> read(String file) {
        return Optional.empty();
    }

    default void write(String file, String content) {}

    default void delete(String file) {}

    /** Fixes, in the stored profile, a choice that the variant left open. A list key gains the value. */
    default void pin(Variant variant, Key<String> key, String value) {}

    /** What the experiment has cost so far, with its earlier attempts. */
    default Optional<Cost> cost() {
        return Optional.empty();
    }

    default void charge(Cost more) {}
}
