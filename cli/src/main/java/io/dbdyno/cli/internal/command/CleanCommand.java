package io.dbdyno.cli.internal.command;

import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.target.jdbc.JdbcData;
import io.dbdyno.internal.workload.DataSet;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "clean",
        description = "Remove the tables and procedures that dbdyno made, and nothing else.",
        footerHeading = "%nExample:%n",
        footer = "  bench clean --url jdbc:mariadb://db1/bench --db-user bench")
final class CleanCommand extends DataCommand {
    /** Accepted so that one set of options serves {@code load} and {@code clean} in a script. */
    @Option(
            names = {"-y", "--yes"},
            hidden = true)
    boolean yes;

    @Override
    String intent(DataSet data) {
        return "remove the " + data.workload() + " tables and procedures that dbdyno made from";
    }

    @Override
    int run(Settings settings, Consumer<Event> progress, Invocation invocation) throws InterruptedException {
        List<String> removed = JdbcData.clean(settings, invocation.context(progress));
        invocation.answer(
                Invocation.fields("removed", removed),
                removed.isEmpty()
                        ? "Nothing to remove: no object there bears dbdyno's mark for this workload.\n"
                        : "Removed " + String.join(", ", removed) + ".\n");
        return Exit.DONE;
    }
}
