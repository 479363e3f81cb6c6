package io.dbdyno.importers.internal.script;

import io.dbdyno.importers.internal.source.Source;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the interpreters of one import share. */
record Scene(
        Budget budget,
        ControlFlow control,
        Arithmetic arithmetic,
        Environment environment,
        Notes notes,
        Hammer hammer,
        List<Source> sources) {
    static Scene of(List<Source> sources, Map<String, String> environment) {
        Budget budget = new Budget();
        ControlFlow control = new ControlFlow(budget);
        Notes notes = new Notes();
        return new Scene(
                budget,
                control,
                new Arithmetic(budget),
                new Environment(environment),
                notes,
                new Hammer(budget, control, notes, sources),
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
