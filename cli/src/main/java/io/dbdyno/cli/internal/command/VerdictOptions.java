package io.dbdyno.cli.internal.command;

import io.dbdyno.cli.internal.command.ProfileOptions.Change;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Short forms of the keys that say what is compared, and what fails. */
final class VerdictOptions {
    final List<Change> changes = new ArrayList<>();

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            order = 33,
            description =
                    "What to compare: throughput (default), p50 to p99.9, server-cpu, statements, rows-read, rows-written, per-dollar-hour.")
    void metric(String text) {
        changes.add(new Change("metric", text, "--metric"));
    }

    @Option(
            names = "--margin",
            paramLabel = "PERCENT",
            order = 34,
            description = "A difference within this is 'equivalent' (default: 2%).")
    void margin(String text) {
        changes.add(new Change("margin", text, "--margin"));
    }

    @Option(
            names = "--fail-on-regression",
            paramLabel = "PERCENT",
            order = 35,
            description = "Exit with 4 if a candidate is worse by more than this, such as 5%.")
    void regression(String text) {
        changes.add(new Change("gates.regression", text, "--fail-on-regression"));
    }

    @Option(names = "--fail-on-inconclusive", order = 36, description = "Exit with 4 if a gate is undecided.")
    void inconclusive(boolean given) {
        changes.add(new Change("gates.fail-on-inconclusive", String.valueOf(given), "--fail-on-inconclusive"));
    }

    @Option(
            names = "--fail-throughput-below",
            paramLabel = "N",
            order = 37,
            description = "Exit with 4 if a median NOPM (or TPS) is below this.")
    void throughput(String text) {
        changes.add(new Change("gates.min-throughput", text, "--fail-throughput-below"));
    }

    @Option(
            names = "--fail-p99-above",
            paramLabel = "TIME",
            order = 38,
            description = "Exit with 4 if a p99 latency is above this, such as 20ms.")
    void p99(String text) {
        changes.add(new Change("gates.max-p99", text, "--fail-p99-above"));
    }

    @Option(
            names = "--fail-errors-above",
            paramLabel = "N",
            order = 39,
            description = "Exit with 4 if a trial has more errors than this.")
    void errors(String text) {
        changes.add(new Change("gates.max-errors", text, "--fail-errors-above"));
    }
}
