package io.dbdyno.junit;

import io.dbdyno.Listener;
import io.dbdyno.Result;
import io.dbdyno.internal.experiment.OutFolder;
import io.dbdyno.junit.internal.Wording;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Where a test's results go: a folder of its own, and JUnit's report entries. */
final class Reporting implements Listener {
    static final String OUT = "dbdyno.out";
    static final String DATABASE = "dbdyno.database";

    private final Supplier<ExtensionContext> running;

    Reporting(Supplier<ExtensionContext> running) {
        this.running = running;
    }

    static Path root(ExtensionContext context) {
        return context.getConfigurationParameter(OUT).map(Path::of).orElseGet(OutFolder::ofBuild);
    }

    static Path folder(ExtensionContext context) {
        Path ofClass = root(context).resolve(context.getRequiredTestClass().getName());
        return context.getTestMethod()
                .map(method -> ofClass.resolve(method.getName()))
                .orElse(ofClass);
    }

    @Override
    public void ended(Result result) {
        Wording wording = new Wording(result);
        Map<String, String> entries = new LinkedHashMap<>();
        entries.put(DATABASE, String.join("\n", wording.databases()));
        entries.put("dbdyno.figures", String.join("\n", wording.figures()));
        entries.put("dbdyno.warnings", String.join("\n", wording.warnings()));
        entries.put("dbdyno.notices", String.join("\n", result.notices()));
        entries.put("dbdyno.report", wording.report().toString());
        entries.values().removeIf(String::isBlank);
        running.get().publishReportEntry(entries);
    }
}
