package io.dbdyno.internal.warning;

import io.dbdyno.internal.probe.Figures;
import java.util.List;
import java.util.Optional;

/** A stall that the latency figures do not show at its whole length. */
final class Stall {
    private static final double LONG_MILLIS = 5000;

    private Stall() {}

    static Optional<String> in(Trials trials) {
        return Words.joined(List.of(
                trials.any(trial -> Trials.figure(trial, Figures.CANCELLED), trial -> 1)
                        .map(found -> Words.number(found.value())
                                + (found.value() == 1 ? " transaction was" : " transactions were")
                                + " still running 5 s after the window and cancelled, " + found.where()
                                + ". The maximum latency is the age at that moment, so the stall may be longer."
                                + " Look for another client's locks."),
                trials.any(trial -> Trials.figure(trial, Figures.LONGEST_FAILURE), trial -> LONG_MILLIS)
                        .map(found ->
                                "A transaction ran for " + Words.number(found.value() / 1000) + " s and then failed, "
                                        + found.where() + ". Latency leaves failures out. Look at its error.")));
    }
}
