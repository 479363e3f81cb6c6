package io.dbdyno.importers.internal.log;

import io.dbdyno.importers.internal.source.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the database runs in the output of sysbench 0.4, 0.5, 1.0 and 1.1. */
final class SysbenchLog {
    static final Pattern SIGN = Pattern.compile(
            "^sysbench v?\\d\\.\\d+[\\w.-]*(?::| \\(|$)|^(?:sql|oltp test) statistics:|^running the test with following options|^\\[ ?\\d+s ?] (?:thds|threads): \\d");

    private static final Pattern BANNER =
            Pattern.compile("^sysbench v?(\\d\\.\\d{1,3}(?:\\.\\d{1,3})?)[\\w.-]*(?::| \\(|$)");
    private static final Pattern COMMAND = Pattern.compile("(?:^|[ /])sysbench( .*)? run(?: |$)");

    private final Path file;
    private final List<SysbenchRun> runs = new ArrayList<>();
    private String version = "";
    private String echoed = "";
    private String command = "";
    private @Nullable SysbenchRun run;

    private SysbenchLog(Path file) {
        this.file = file;
    }

    static List<SysbenchRun> read(Source source) {
        SysbenchLog log = new SysbenchLog(source.file());
        LogLine.of(source.text()).forEachOrdered(log::read);
        log.end();
        return log.runs;
    }

    private void read(LogLine line) {
        String text = line.text();
        if (line.on(COMMAND, match -> echoed = text.substring(match.start()))) {
            return;
        }
        line.on(BANNER, match -> {
            end();
            version = " " + match.group(1);
            command = echoed;
            echoed = "";
        });
        boolean starts = text.startsWith("running the test with following options")
                || (text.startsWith("number of threads:") && (run == null || run.hasThreads()))
                || (SysbenchRun.isFigures(text) && (run == null || run.isPast(text)));
        if (starts) {
            end();
            run = new SysbenchRun(new LoggedRun(file, line.number()), command);
            run.logged.facts.put(LoggedRun.DRIVER, "sysbench" + version);
            command = "";
        }
        if (run != null) {
            run.read(line);
        }
    }

    private void end() {
        if (run != null && run.end()) {
            runs.add(run);
            LoggedRun.requireFew(runs.size(), file);
        }
        run = null;
    }
}
