package io.dbdyno.importers.internal.script;

import io.dbdyno.importers.internal.source.ImportedProfile;
import io.dbdyno.importers.internal.source.Source;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.plan.Planner;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The result of importing scripts that a test wrote, as the planner sees it. */
record Imported(ImportedProfile profile) {
    static final Map<String, String> ENVIRONMENT =
            Map.of("N", "5", "BENCH_PORT", "5433", "BENCH_USERS", "14", "BENCH_PASSWORD", "from-the-environment");

    static Imported of(String text) {
        return of(List.of(new Source(Path.of("run"), text)), ENVIRONMENT);
    }

    static Imported of(List<Source> sources, Map<String, String> environment) {
        return new Imported(HammerScripts.unplanned(sources, environment, new Passwords(), false));
    }

    /** With ⏎ for a line end, after a line that chooses MariaDB. */
    static Imported tcl(String lines) {
        return of("dbset db maria\n" + lines.replace('⏎', '\n'));
    }

    static Imported python(String lines) {
        return of("dbset('db', 'maria')\n" + lines.replace('⏎', '\n').replace('→', '\t'));
    }

    static String resource(String name) {
        return Resources.text(Imported.class, "/hammerdb-scripts/" + name);
    }

    /** The keys' values in each variant, such as {@code 2 1m; 4 1m}. */
    String values(String keys) {
        return Planner.plan(HammerScripts.profile(profile.keys(), Path.of("run")), new Passwords()).variants().stream()
                .map(variant -> Stream.of(keys.split(" ", -1))
                        .map(key -> String.valueOf(variant.settings().values().get(key)))
                        .collect(Collectors.joining(" ")))
                .collect(Collectors.joining("; "));
    }

    String warnings() {
        return String.join("\n", profile.warnings());
    }
}
