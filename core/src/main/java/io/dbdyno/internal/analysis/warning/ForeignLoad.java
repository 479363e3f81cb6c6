package io.dbdyno.internal.analysis.warning;

import io.dbdyno.internal.model.Figures;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.model.Trial;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Something else used the server or its machine. One such trial is reported, since it explains an outlier. */
final class ForeignLoad {
    private static final double DISAGREEMENT = 0.05;
    private static final double OTHER_PROCESSES = 0.15;
    private static final double STEAL = 0.05;

    /** Transactions that a server which counts its own may make in a trial. */
    private static final double UPKEEP = 200;

    private static final List<Map.Entry<String, String>> SPOILABLE = List.of(
            Map.entry(Figures.SERVER_STATEMENTS, "statements"),
            Map.entry(Figures.SERVER_ROWS_READ, "rows read"),
            Map.entry(Figures.SERVER_ROWS_WRITTEN, "rows written"),
            Map.entry(Figures.SERVER_CPU, "server CPU per transaction"));

    private ForeignLoad() {}

    static Optional<String> in(Trials trials) {
        return Words.joined(List.of(
                otherClients(trials),
                counts(trials),
                otherDatabases(trials),
                trials.any(ForeignLoad::otherProcesses, trial -> OTHER_PROCESSES + Trials.slack(trial))
                        .map(found -> "Other processes took " + Words.percent(found.value()) + " of the machine's CPU "
                                + found.where() + ". Stop them, or use a quiet machine."),
                steal(trials, Figures.HOST_STEAL, "the machine's"),
                steal(trials, "clientHost.stealPercent", "the load generator's")));
    }

    private static Optional<String> otherClients(Trials trials) {
        String leftOut = SPOILABLE.stream()
                .filter(figure -> trials.valid().stream()
                        .anyMatch(trial -> trial.figures().containsKey(Figures.mixed(figure.getKey()))))
                .map(Map.Entry::getValue)
                .collect(Collectors.joining(", "));
        long shared = trials.valid().stream()
                .filter(trial -> trial.figures().containsKey(Figures.OTHER_CLIENTS))
                .count();
        int all = trials.valid().size();
        return shared == 0
                ? Optional.empty()
                : Optional.of("Other clients used the server"
                        + (all == 1 ? "" : " in " + shared + " of " + all + " trials")
                        + ". Their work is in no figure per transaction, but they may have slowed the users."
                        + (leftOut.isEmpty()
                                ? ""
                                : " These figures are left out, since the server cannot tell whose they are: " + leftOut
                                        + ".")
                        + " Stop the server's other clients.");
    }

    private static Optional<String> counts(Trials trials) {
        int users = trials.variant().usersReached();
        return trials.any(trial -> disagreement(trial, users), ForeignLoad::limit)
                .map(found -> "The server counted " + Words.number(counted(found.trial()))
                        + " commits and rollbacks where the users made "
                        + (isExact(found.trial()) ? "" : "at most ")
                        + Words.number(expected(found.trial())) + ", " + found.where() + ". "
                        + (Metrics.TPM.in(found.trial()).isPresent()
                                ? "TPM and the work per transaction are wrong; NOPM is read from the workload's own tables, and is right."
                                : "The work per transaction is wrong; tps is the users' own count, and is right.")
                        + (counted(found.trial()) > expected(found.trial())
                                ? " Stop the server's other clients."
                                : " Connect to one server, not to a proxy that spreads the users over several."));
    }

    /** From a server that counts by database, so that our figures are right. */
    private static Optional<String> otherDatabases(Trials trials) {
        return trials.any(trial -> (elsewhere(trial) - UPKEEP) / completed(trial), ForeignLoad::limit)
                .map(found -> "The server counted " + Words.number(elsewhere(found.trial()))
                        + " commits and rollbacks in other databases, " + found.where()
                        + ". They are in none of the figures"
                        + (Metrics.NOPM.in(found.trial()).isPresent() ? ", neither TPM nor NOPM" : "")
                        + ", but shared the server. Stop the server's other clients.");
    }

    private static double limit(Trial trial) {
        return DISAGREEMENT + Trials.slack(trial);
    }

    /** As a share of our own count, after what errors, lag and the transactions in flight at the two edges can explain. */
    private static double disagreement(Trial trial, int users) {
        double inFlight = 2.0 * users * Math.max(1, commitsPerTransaction(trial));
        // A server that counts late also counts its own upkeep.
        double lag = trial.figures().getOrDefault(Figures.SERVER_LAG, 0.0);
        double late = lag == 0 ? 0 : UPKEEP + expected(trial) * lag / trial.seconds();
        // After an error both the procedure and the harness may roll back.
        double more = counted(trial) - expected(trial) - 2.0 * trial.errorCount();
        // An idle session of such a server may keep its counts for ten seconds.
        double fewer = isExact(trial) && lag == 0 ? expected(trial) - counted(trial) : 0;
        return (Math.max(more, fewer) - inFlight - late) / Math.max(completed(trial), expected(trial));
    }

    private static boolean isExact(Trial trial) {
        return trial.figures().containsKey(Figures.COMMITS_PER_TRANSACTION);
    }

    private static double commitsPerTransaction(Trial trial) {
        return trial.figure(isExact(trial) ? Figures.COMMITS_PER_TRANSACTION : Figures.MOST_COMMITS_PER_TRANSACTION);
    }

    private static double completed(Trial trial) {
        return Math.max(1, Objects.requireNonNullElse(trial.transactions(), 0L));
    }

    private static double elsewhere(Trial trial) {
        return Math.rint(trial.figure(Figures.SERVER_TRANSACTIONS_ELSEWHERE) * trial.seconds());
    }

    private static double counted(Trial trial) {
        return Math.rint(trial.figure(Figures.SERVER_TRANSACTIONS) * trial.seconds());
    }

    private static double expected(Trial trial) {
        Long completed = trial.transactions();
        return completed == null ? Double.NaN : Math.rint(completed * commitsPerTransaction(trial));
    }

    /** Unknown without the server's own CPU, which would otherwise be taken for a stranger's. */
    private static double otherProcesses(Trial trial) {
        double ours = trial.figure(Figures.SERVER_CPU)
                + (Trials.clientIsOnHost(trial) ? trial.figure(Figures.CLIENT_CPU) : 0);
        return trial.figure(Figures.HOST_CPU) / 100 - ours / trial.figure(Figures.HOST_CPUS);
    }

    private static Optional<String> steal(Trials trials, String figure, String whose) {
        return trials.any(trial -> trial.figure(figure) / 100, trial -> STEAL + Trials.slack(trial))
                .map(found -> "The hypervisor withheld " + Words.percent(found.value()) + " of " + whose
                        + " CPU (steal) " + found.where()
                        + ". Use a machine with CPUs of its own, not a shared or burstable one.");
    }
}
