package io.dbdyno.importers.internal.script;

import io.dbdyno.importers.internal.source.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the interpreters of one import share. */
record ScriptContext(
        ScriptLimits limits,
        ControlFlow control,
        Arithmetic arithmetic,
        Environment environment,
        ScriptWarnings warnings,
        HammerCommands hammer,
        List<Source> sources) {
    static ScriptContext of(List<Source> sources, Map<String, String> environment) {
        ScriptLimits limits = new ScriptLimits();
        ControlFlow control = new ControlFlow(limits);
        ScriptWarnings warnings = new ScriptWarnings();
        return new ScriptContext(
                limits,
                control,
                new Arithmetic(limits),
                new Environment(environment),
                warnings,
                new HammerCommands(limits, control, warnings, sources),
                sources);
    }

    /** The imported file that has the name at the end of this path. */
    Optional<Source> source(String path) {
        String name = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return sources.stream()
                .filter(source -> String.valueOf(source.file().getFileName()).equals(name))
                .findFirst();
    }
}
