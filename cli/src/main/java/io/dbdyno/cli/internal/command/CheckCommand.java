package io.dbdyno.cli.internal.command;

import io.dbdyno.internal.Units;
import io.dbdyno.internal.context.Event;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.target.jdbc.JdbcData;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.report.internal.Table;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Command;

@Command(
        name = "check",
        description = "Test the consistency of a workload's data in your own database.",
        footerHeading = "%nExample:%n",
        footer = "  bench check --url jdbc:mariadb://db1/bench --db-user bench")
final class CheckCommand extends DataCommand {

    @Override
    String intent(DataSet data) {
        return "test the consistency of the " + data.workload() + " data in";
    }

    @Override
    int run(Settings settings, Consumer<Event> progress, Invocation invocation) throws InterruptedException {
        List<Check> checks = JdbcData.check(settings, invocation.context(progress));
        long failed = checks.stream().filter(check -> !check.passed()).count();
        Table table = new Table(
                List.of(Table.left("check"), Table.left("result"), Table.left("detail")),
                checks.stream()
                        .map(check -> List.of(check.name(), check.passed() ? "passed" : "FAILED", check.detail()))
                        .toList());
        String all = Units.count(checks.size(), "check");
        String verdict = failed == 0
                ? "Consistent: " + all + " passed."
                : "Not consistent: " + failed + " of " + all + " failed.";
        invocation.answer(Invocation.fields("passed", failed == 0, "checks", checks), verdict + "\n\n" + table.text());
        return failed == 0 ? Exit.DONE : Exit.INVALID;
    }
}
