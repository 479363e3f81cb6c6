package io.dbdyno.cli.internal.command;

import static java.util.stream.Collectors.joining;

import io.dbdyno.cli.internal.terminal.ProgressView;
import io.dbdyno.cli.internal.terminal.Terminal;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.experiment.ExperimentRun;
import io.dbdyno.internal.experiment.Schedule;
import io.dbdyno.internal.profile.Keys;
import io.dbdyno.internal.profile.Plan;
import io.dbdyno.internal.result.ResultFile;
import io.dbdyno.internal.result.VariantResult;
import io.dbdyno.internal.run.Context;
import io.dbdyno.report.internal.Numbers;
import io.dbdyno.report.internal.PlainText;
import io.dbdyno.report.internal.Table;
import io.dbdyno.report.internal.TextReport;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Run an experiment, loading its data first if needed.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  bench run",
            "  bench run --warehouses 8 --users 2,4,8 --duration 1m",
            "  bench run --profile my.yaml --set server.innodb_buffer_pool_size=2G --dry-run",
            "  bench run --url jdbc:mariadb://db1/bench --db-user bench --json > result.json"
        })
final class RunCommand implements Action {
    private final Invocation invocation;

    @Mixin
    final ProfileOptions profile = new ProfileOptions();

    @Mixin
    final TrialOptions trials = new TrialOptions();

    @Mixin
    final Permissions permissions = new Permissions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            order = 40,
            description = "A new or empty folder for the result (default: results/<UTC time>).")
    @Nullable
    Path out;

    RunCommand(Invocation invocation) {
        this.invocation = invocation;
    }

    @Override
    public int run() {
        Plan plan = profile.plan(trials.changes, invocation.passwords());
        MeterRegistry meters = new SimpleMeterRegistry();
        try (ProgressView progress = invocation.progress(meters)) {
            Context context = invocation.context(progress, permissions);
            Schedule.Outline outline = Schedule.outline(plan, context);
            if (profile.dryRun) {
                invocation.answer(json(plan, outline), text(plan, outline));
                return Exit.DONE;
            }
            try (OutFolder folder = out == null
                    ? OutFolder.under(Path.of("results"), invocation.clock().instant())
                    : OutFolder.named(out)) {
                invocation.terminal().message(heading(plan, outline));
                try {
                    return show(ExperimentRun.run(plan, folder.path(), context, meters), folder.path());
                } catch (RuntimeException e) {
                    if (progress.trialsEnded() > 0) {
                        invocation
                                .terminal()
                                .message("Kept " + Numbers.count(progress.trialsEnded(), "trial") + " in "
                                        + folder.path() + "\n");
                    }
                    throw e;
                }
            }
        }
    }

    private int show(ResultFile result, Path folder) {
        Terminal terminal = invocation.terminal();
        terminal.status("");
        terminal.message("\n");
        invocation.answer(result, TextReport.render(result));
        terminal.message(invocation.json ? TextReport.doubts(result) : "\n");
        if (result.status() == ResultFile.Status.INTERRUPTED) {
            int kept = result.variants().stream()
                    .mapToInt(VariantResult::validTrials)
                    .sum();
            terminal.message("Interrupted. Kept " + Numbers.count(kept, "valid trial") + " in " + folder + "\n");
            return Exit.INTERRUPTED;
        }
        terminal.message("The result is in " + folder + "\n");
        return result.anyTrialInvalid() ? Exit.INVALID : Exit.DONE;
    }

    private static String heading(Plan plan, Schedule.Outline outline) {
        String variants = plan.variants().size() == 1
                ? plan.variants().get(0).name()
                : "each of " + plan.variants().size() + " variants";
        return PlainText.oneLine(Numbers.count(plan.trials(), "trial") + " of " + variants + ", about "
                        + Units.roughly(outline.length()) + " in all")
                + "\n";
    }

    private static String text(Plan plan, Schedule.Outline outline) {
        Table variants = new Table(
                List.of(
                        Table.left("variant"),
                        Table.left("workload"),
                        Table.right("users"),
                        Table.right("ramp-up"),
                        Table.right("duration")),
                plan.variants().stream()
                        .map(variant -> List.of(
                                variant.name(),
                                DataCommand.describe(DataCommand.data(variant.settings())),
                                Numbers.count(variant.users()),
                                Units.format(variant.settings().get(Keys.RAMPUP)),
                                Units.format(variant.settings().get(Keys.DURATION))))
                        .toList());
        return heading(plan, outline) + "\n" + variants.text() + "\n"
                + outline.lines().stream()
                        .map(line -> PlainText.oneLine(line) + "\n")
                        .collect(joining());
    }

    private static Object json(Plan plan, Schedule.Outline outline) {
        return Invocation.fields(
                "dryRun", true,
                "description", plan.description(),
                "trials", plan.trials(),
                "estimatedSeconds", outline.length().toSeconds(),
                "variants",
                        plan.variants().stream()
                                .map(variant ->
                                        Invocation.fields("name", variant.name(), "profile", plan.tree(variant)))
                                .toList(),
                "plan", outline.lines());
    }
}
