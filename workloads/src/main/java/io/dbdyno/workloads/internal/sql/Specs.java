package io.dbdyno.workloads.internal.sql;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.key.WorkloadFile;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A workload file as each engine reads it. It may be sound for some engines only. */
final class Specs {
    private final Map<String, Spec> sound = new LinkedHashMap<>();
    private final Map<String, BadInputException> refused = new LinkedHashMap<>();

    /** Refuses a file that suits no engine, or not the one that is expected. */
    Specs(WorkloadFile file, double scale, Optional<String> expected) {
        for (String engine : SqlDialect.ENGINES) {
            try {
                sound.put(engine, SpecReader.read(file, scale, SqlDialect.of(engine)));
            } catch (BadInputException e) {
                refused.put(engine, e);
            }
        }
        if (expected.isPresent() || sound.isEmpty()) {
            on(expected.orElse(SqlDialect.ENGINES.get(0)));
        }
    }

    Spec on(Engine engine) {
        return on(engine.name());
    }

    private Spec on(String engine) {
        Spec spec = sound.get(engine);
        if (spec == null) {
            throw refused.getOrDefault(
                    engine, new BadInputException("Workload files do not run on " + engine + ".\nUse another engine."));
        }
        return spec;
    }

    /** For what no engine changes: the rows, and the names of the transactions, checks and optional set-ups. */
    Spec any() {
        return sound.values().iterator().next();
    }

    Collection<Spec> all() {
        return sound.values();
    }
}
