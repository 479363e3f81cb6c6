package io.dbdyno.internal.analysis.warning;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Latency;
import io.dbdyno.internal.model.Trial;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A stall that the latency figures do not show at its whole length. */
final class Stall {
    private static final double LONG_MILLIS = 5000;

    private Stall() {}

    static Optional<String> in(Trials trials) {
        return Words.joined(List.of(
                trials.any(trial -> trial.figure(Figures.CANCELLED), trial -> 1)
                        .map(found -> Words.number(found.value())
                                + (found.value() == 1 ? " transaction was" : " transactions were")
                                + " still running 5 s after the window and cancelled, " + found.where()
                                + "." + types(found.trial())
                                + " Latencies marked >= are lower bounds, and pass no gate."
                                + " Run the statement alone: if it is quick then, it was waiting, as for a lock."),
                trials.any(trial -> trial.figure(Figures.LONGEST_FAILURE), trial -> LONG_MILLIS)
                        .map(found ->
                                "A transaction ran for " + Words.number(found.value() / 1000) + " s and then failed, "
                                        + found.where() + ". Latency leaves failures out. Look at its error.")));
    }

    private static String types(Trial trial) {
        List<String> names = trial.byTransaction().entrySet().stream()
                .filter(type -> Latency.cutOffs(Stream.of(type.getValue())).anyMatch(age -> age >= LONG_MILLIS))
                .map(Map.Entry::getKey)
                .toList();
        return names.isEmpty() ? "" : " Cut off: " + String.join(", ", names) + ".";
    }
}
