package io.dbdyno.cli.internal.command;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.dbdyno.cli.internal.terminal.Terminal;
import io.dbdyno.cloud.internal.aws.FleetSweep;
import io.dbdyno.cloud.internal.aws.Leftover;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.context.Event;
import io.dbdyno.report.internal.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "cloud",
        subcommands = {CloudCommand.Listing.class, CloudCommand.Cleanup.class},
        description = "List or remove what runs have left in an AWS account.",
        footerHeading = "%nExamples:%n",
        footer = {"  bench cloud list --all-regions", "  bench cloud cleanup --region us-east-1 --dry-run"})
final class CloudCommand {

    @Command(
            name = "list",
            description = "Show the fleets that have dbdyno's tags, and whether their runs are alive.",
            footerHeading = "%nExample:%n",
            footer = "  bench cloud list --all-regions")
    static final class Listing implements Action {

        @Mixin
        final CloudOptions where = new CloudOptions();

        @Override
        public int run(Invocation invocation) throws InterruptedException {
            CloudOptions.Search search = where.search(invocation.context(event -> {}));
            List<Leftover> fleets = search.findings().fleets();
            Table table = new Table(
                    Stream.of("fleet", "region", "run", "deadline", "resources")
                            .map(Table::left)
                            .toList(),
                    fleets.stream()
                            .map(fleet -> List.of(
                                    fleet.fleet(),
                                    fleet.region(),
                                    fleet.alive() ? "alive" : "ended",
                                    requireNonNullElse(fleet.deadline(), "unknown"),
                                    String.join(", ", fleet.resources())))
                            .toList());
            invocation.answer(
                    Invocation.fields(
                            "regions",
                            search.regions(),
                            "fleets",
                            fleets,
                            "errors",
                            search.findings().errors()),
                    fleets.isEmpty() ? search.nothing() : table.text());
            return search.report(invocation);
        }
    }

    @Command(
            name = "cleanup",
            description = "Remove the fleets whose runs have ended. A live one must be named with --fleet.",
            footerHeading = "%nExample:%n",
            footer = "  bench cloud cleanup --region us-east-1 --dry-run")
    static final class Cleanup implements Action {

        @Mixin
        final CloudOptions where = new CloudOptions();

        @Option(names = "--dry-run", order = 5, description = "Show what would be removed.")
        boolean dryRun;

        @Option(
                names = {"-y", "--yes"},
                order = 6,
                description = "Do not ask before removing the live fleet that --fleet names.")
        boolean yes;

        @Override
        public int run(Invocation invocation) throws InterruptedException {
            Permissions given = new Permissions();
            given.yes = yes;
            Context context = invocation.context(event -> show(event, invocation.terminal()), given);
            CloudOptions.Search search = where.search(context);
            List<FleetSweep.Outcome> outcomes = new ArrayList<>();
            for (Leftover fleet : search.findings().fleets()) {
                // Ctrl-C lets one removal finish, and begins no other.
                if (!Thread.currentThread().isInterrupted()) {
                    outcomes.add(search.sweep().clean(fleet, where.fleet != null, dryRun));
                }
            }
            invocation.answer(
                    Invocation.fields(
                            "regions",
                            search.regions(),
                            "fleets",
                            outcomes.stream().map(Cleanup::json).toList(),
                            "errors",
                            search.findings().errors()),
                    search.findings().fleets().isEmpty()
                            ? search.nothing()
                            : outcomes.stream().map(Cleanup::text).collect(joining()));
            int status = search.report(invocation);
            return outcomes.stream().anyMatch(outcome -> outcome.status() == FleetSweep.Status.LEFT)
                    ? Exit.COULD_NOT_RUN
                    : status;
        }

        private static void show(Event event, Terminal terminal) {
            if (event instanceof Event.Step step) {
                terminal.message(step.message() + "\n");
            }
        }

        private static Map<String, Object> json(FleetSweep.Outcome outcome) {
            Leftover fleet = outcome.fleet();
            return Invocation.fields(
                    "fleet",
                    fleet.fleet(),
                    "region",
                    fleet.region(),
                    "alive",
                    fleet.alive(),
                    "deadline",
                    fleet.deadline(),
                    "resources",
                    fleet.resources(),
                    "outcome",
                    outcome.status().name().toLowerCase(Locale.ROOT).replace('_', '-'),
                    "left",
                    outcome.status() == FleetSweep.Status.LEFT
                            ? outcome.remains().resources()
                            : null,
                    "error",
                    outcome.status() == FleetSweep.Status.LEFT
                            ? outcome.remains().why()
                            : null);
        }

        private static String text(FleetSweep.Outcome outcome) {
            Leftover fleet = outcome.fleet();
            String name = fleet.fleet() + " in " + fleet.region();
            String resources = String.join(", ", fleet.resources());
            return switch (outcome.status()) {
                case REMOVED -> "Removed " + name + ": " + resources + ".\n";
                case WOULD_REMOVE ->
                    "Would remove " + name + (fleet.alive() ? ", whose run is alive" : "") + ": " + resources + ".\n";
                case SKIPPED ->
                    "Skipped " + name + ": its run is alive. To remove it anyway, add --fleet " + fleet.fleet() + ".\n";
                case LEFT ->
                    "Not all of " + name + " was removed (" + outcome.remains().why() + "). Left: "
                            + String.join(", ", outcome.remains().resources())
                            + ".\nMend the cause, and run this command again.\n";
            };
        }
    }
}
