package io.dbdyno.internal.analysis.warning;

import io.dbdyno.internal.key.Keys;
import io.dbdyno.internal.model.VariantResult;
import java.util.List;
import java.util.Optional;

/** The profile was shrunk, so the result is not the profile's. */
final class Scaled {
    private Scaled() {}

    static Optional<String> in(List<VariantResult> variants) {
        return variants.stream()
                .flatMap(variant -> variant.settings().find(Keys.SCALED).stream())
                .min(Double::compare)
                .map(factor -> "The profile was scaled by " + Words.number(factor)
                        + ". The result shows that the plan runs, and says little of how it comes out at full size.");
    }
}
