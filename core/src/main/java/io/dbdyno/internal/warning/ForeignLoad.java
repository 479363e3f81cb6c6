package io.dbdyno.internal.warning;

import io.dbdyno.internal.probe.Figures;
import io.dbdyno.internal.result.Trial;
import java.util.List;
import java.util.Optional;

/** Something else used the server or its machine. One such trial is reported, since it explains an outlier. */
final class ForeignLoad {
    private static final double DISAGREEMENT = 0.05;
    private static final double OTHER_PROCESSES = 0.15;
    private static final double STEAL = 0.05;

    private ForeignLoad() {}

    static Optional<String> in(Trials trials) {
        return Words.joined(List.of(
                counts(trials),
                trials.any(ForeignLoad::otherProcesses, trial -> OTHER_PROCESSES + Trials.slack(trial))
                        .map(found -> "Other processes took " + Words.percent(found.value()) + " of the machine's CPU "
                                + found.where() + ". Stop them, or use a quiet machine."),
                steal(trials, Figures.HOST_STEAL, "the machine's"),
                steal(trials, "clientHost.stealPercent", "the load generator's")));
    }

    private static Optional<String> counts(Trials trials) {
        int users = trials.variant().users();
        return trials.any(trial -> disagreement(trial, users), trial -> DISAGREEMENT + Trials.slack(trial))
                .map(found -> "The server counted " + Words.number(counted(found.trial()))
                        + " commits and rollbacks where the users made "
                        + Words.number(expected(found.trial())) + ", " + found.where()
                        + (counted(found.trial()) > expected(found.trial())
                                ? ". Stop the server's other clients."
                                : ". Connect to one server, not to a proxy that spreads the users over several."));
    }

    /** As a share of our own count, after what errors and the transactions in flight at the two edges can explain. */
    private static double disagreement(Trial trial, int users) {
        if (Trials.figure(trial, Figures.SERVER_LAG) > 0) {
            // Such a server counts late, and counts its own upkeep and each statement in autocommit too.
            return Double.NaN;
        }
        double inFlight = 2.0 * users * Math.max(1, Trials.figure(trial, Figures.COMMITS_PER_TRANSACTION));
        // After an error both the procedure and the harness may roll back.
        double more = counted(trial) - expected(trial) - 2.0 * trial.errorCount();
        double fewer = expected(trial) - counted(trial);
        return (Math.max(more, fewer) - inFlight) / Math.max(1, expected(trial));
    }

    private static double counted(Trial trial) {
        return Math.rint(Trials.figure(trial, Figures.SERVER_TRANSACTIONS) * trial.seconds());
    }

    private static double expected(Trial trial) {
        Long completed = trial.transactions();
        return completed == null
                ? Double.NaN
                : Math.rint(completed * Trials.figure(trial, Figures.COMMITS_PER_TRANSACTION));
    }

    /** Unknown without the server's own CPU, which would otherwise be taken for a stranger's. */
    private static double otherProcesses(Trial trial) {
        double ours = Trials.figure(trial, Figures.SERVER_CPU)
                + (Trials.clientIsOnHost(trial) ? Trials.figure(trial, Figures.CLIENT_CPU) : 0);
        return Trials.figure(trial, Figures.HOST_CPU) / 100 - ours / Trials.figure(trial, Figures.HOST_CPUS);
    }

    private static Optional<String> steal(Trials trials, String figure, String whose) {
        return trials.any(trial -> Trials.figure(trial, figure) / 100, trial -> STEAL + Trials.slack(trial))
                .map(found -> "The hypervisor withheld " + Words.percent(found.value()) + " of " + whose
                        + " CPU (steal) " + found.where()
                        + ". Use a machine with CPUs of its own, not a shared or burstable one.");
    }
}
