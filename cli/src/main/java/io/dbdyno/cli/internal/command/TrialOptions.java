package io.dbdyno.cli.internal.command;

import io.dbdyno.cli.internal.command.ProfileOptions.Change;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** Short forms of the keys that matter only when trials are run. */
final class TrialOptions {
    final List<Change> changes = new ArrayList<>();

    @Option(
            names = "--users",
            paramLabel = "N[,N...]",
            order = 20,
            description = "Virtual users; a list makes one variant of each.")
    void users(String text) {
        changes.add(new Change("users", text, "--users"));
    }

    @Option(
            names = "--rampup",
            paramLabel = "TIME",
            order = 21,
            description = "Time before measuring, such as 90s or 2m.")
    void rampup(String text) {
        changes.add(new Change("rampup", text, "--rampup"));
    }

    @Option(names = "--duration", paramLabel = "TIME", order = 22, description = "Measured time of a trial.")
    void duration(String text) {
        changes.add(new Change("duration", text, "--duration"));
    }

    @Option(names = "--trials", paramLabel = "N", order = 23, description = "Trials of each variant.")
    void trials(String text) {
        changes.add(new Change("trials", text, "--trials"));
    }

    @Option(
            names = "--precision",
            paramLabel = "PERCENT",
            order = 23,
            description = "Add trials until each interval is this narrow, such as 3%.")
    void precision(String text) {
        changes.add(new Change("precision", text, "--precision"));
    }

    @Option(
            names = "--max-trials",
            paramLabel = "N",
            order = 23,
            description = "The most trials that --precision may ask for (default: 30).")
    void maxTrials(String text) {
        changes.add(new Change("max-trials", text, "--max-trials"));
    }

    @Option(
            names = "--max-cost",
            paramLabel = "DOLLARS",
            order = 49,
            description = "Refuse a dearer plan, and end rented machines before they cost more.")
    void maxCost(String text) {
        changes.add(new Change("max-cost", text, "--max-cost"));
    }

    @Option(
            names = "--rate",
            paramLabel = "N",
            order = 24,
            description = "Transactions that arrive per second, whether or not the server keeps up.")
    void rate(String text) {
        changes.add(new Change("rate", text, "--rate"));
    }

    @Option(
            names = "--max-p99",
            paramLabel = "TIME",
            order = 24,
            description = "Search for the highest rate that keeps p99 within this, such as 20ms.")
    void maxP99(String text) {
        changes.add(new Change("max-p99", text, "--max-p99"));
    }

    @Option(
            names = "--think-time",
            paramLabel = "TIME",
            order = 24,
            description = "A user's mean pause between transactions, or 'standard'.")
    void thinkTime(String text) {
        changes.add(new Change("think-time", text, "--think-time"));
    }
}
