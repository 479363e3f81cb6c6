package io.dbdyno.internal.analysis.warning;

import io.dbdyno.internal.model.Figures;
import java.util.Optional;

/** Updates or deletes found nothing to change, so the figures are those of looking. */
final class NoRows {
    private static final double SHARE = 0.1;

    private NoRows() {}

    static Optional<String> in(Trials trials) {
        return Words.joined(trials.variant().byTransaction().keySet().stream()
                        .map(name -> trials.any(
                                        trial -> trial.figure(Figures.CHANGES_OF_NO_ROW + name)
                                                / trial.figure(Figures.CHANGES + name),
                                        trial -> SHARE)
                                .map(found -> share(found.value()) + " of the updates and deletes of " + name
                                        + " found no row, " + found.where() + "."))
                        .toList())
                .map(shares -> shares + " Load more rows, shorten the run, or draw keys that exist.");
    }

    /** Rounded down, so that only all is 100%. */
    private static String share(double fraction) {
        return Words.number(Math.floor(1000 * fraction) / 10) + "%";
    }
}
