package io.dbdyno.internal.warning;

import io.dbdyno.internal.result.Comparison;
import io.dbdyno.internal.result.Sweep;
import io.dbdyno.internal.result.VariantResult;
import io.dbdyno.internal.result.Warning;
import java.util.List;

/** Every warning that stored figures can give. */
public final class Warnings {
    private Warnings() {}

    public static List<Warning> of(List<VariantResult> variants, List<Comparison> comparisons, List<Sweep> sweeps) {
        return variants.stream()
                .filter(variant -> variant.trials().stream().skip(1).anyMatch(trial -> !trial.reset()))
                .map(variant -> new Warning(
                        "not-reset",
                        "Data carried over between " + variant.trials().size()
                                + " trials. Use --set target.reload=true to load it again before each.",
                        variant.name()))
                .toList();
    }
}
