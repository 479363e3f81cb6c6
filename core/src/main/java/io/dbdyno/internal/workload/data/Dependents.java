package io.dbdyno.internal.workload.data;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.engine.Catalog;
import io.dbdyno.internal.engine.Dependent;
import io.dbdyno.internal.engine.Reach;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.Mark;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What others have built on a workload's tables, and would lose if those were dropped or written to. */
record Dependents(DataSet data, ServerDatabase database, Catalog catalog) {
    private static final Set<Dependent.Type> TABLES =
            Set.of(Dependent.Type.PARTITION, Dependent.Type.PARENT, Dependent.Type.FOREIGN_KEY);

    /** Stands among a table's fingerprints if they cover its columns and checks. */
    private static final String WITH_COLUMNS = "c";

    /** What fits in a MariaDB comment beside the rest of the mark. */
    private static final int MOST_FINGERPRINTS = 200;

    /** A short hash of each of a table's parts, for its mark. */
    static List<String> fingerprints(List<Dependent> parts, String table) {
        List<Dependent> own =
                parts.stream().filter(part -> part.table().equals(table)).toList();
        return own.size() > MOST_FINGERPRINTS
                ? own.stream()
                        .filter(part -> !part.isColumnOrCheck())
                        .map(Dependents::fingerprint)
                        .toList()
                : Stream.concat(Stream.of(WITH_COLUMNS), own.stream().map(Dependents::fingerprint))
                        .toList();
    }

    /** A server may print SQL otherwise after an upgrade, so that is left out. */
    private static String fingerprint(Dependent part) {
        return Sha256.of(part.type() + " " + part.name() + " " + (part.runsSql() ? "" : part.detail()))
                .substring(0, 6);
    }

    /** Refuses if dropping these tables of ours would take or break anything that their load did not make. */
    void requireNone(Survey survey) throws SQLException {
        Map<String, String> comments = survey.ours().stream()
                .filter(entry -> entry.kind() == Catalog.Kind.TABLE)
                .collect(Collectors.toMap(Catalog.Entry::name, Catalog.Entry::comment));
        List<String> theirs = on(List.copyOf(comments.keySet())).stream()
                .filter(found -> !isFromTheLoad(found, comments.getOrDefault(found.table(), ""), survey))
                .map(Dependent::describe)
                .distinct()
                .toList();
        if (!theirs.isEmpty()) {
            throw new DbdynoException("Nothing was dropped in " + database.describe()
                    + ", because dbdyno did not create "
                    + String.join("; ", theirs) + ".\nRemove or detach " + (theirs.size() == 1 ? "that" : "those")
                    + " first, or use another database.");
        }
    }

    private boolean isFromTheLoad(Dependent found, String comment, Survey survey) {
        Optional<List<String>> recorded = Mark.parts(comment);
        if (found.isColumnOrCheck() && !recorded.orElse(List.of()).contains(WITH_COLUMNS)) {
            return true;
        }
        if (recorded.isPresent()) {
            return recorded.get().contains(fingerprint(found));
        }
        return switch (found.type()) {
            case INDEX -> survey.unfinished() || found.detail().isEmpty() || data.mayHaveMade(found);
            case TRIGGER, RULE, PARTITIONING, REFERENCE -> survey.unfinished() || data.mayHaveMade(found);
            case PARTITION -> data.mayHaveMade(found);
            default -> false;
        };
    }

    /** Refuses if writing to the workload's tables could change any other. */
    void requireContained(List<String> tables, Survey survey) throws SQLException {
        List<String> ways = new ArrayList<>();
        for (Dependent found : on(tables)) {
            if (found.runsSql()) {
                List<Reach.Named> reached = catalog.reach(tables).writableFrom(found.detail());
                if (!reached.isEmpty()) {
                    ways.add(found.describe() + ", which may write to " + Reach.Named.list(reached));
                }
            } else if (found.followsWrites()
                    && !survey.ours().stream()
                            .filter(entry -> entry.name().equals(found.table()))
                            .findFirst()
                            .map(entry -> isFromTheLoad(found, entry.comment(), survey))
                            .orElseGet(() -> found.type() == Dependent.Type.PARTITION && data.mayHaveMade(found))) {
                ways.add(found.describe());
            }
        }
        if (!ways.isEmpty()) {
            throw new DbdynoException("The writes of " + data.workload() + " in " + database.describe()
                    + " would reach tables that are not its own, through " + String.join("; ", ways)
                    + ".\nRemove or detach " + (ways.size() == 1 ? "that" : "those")
                    + " first, or use another database.");
        }
    }

    /** Without the links among the tables themselves. */
    private List<Dependent> on(List<String> tables) throws SQLException {
        if (tables.isEmpty()) {
            return List.of();
        }
        List<Dependent> all = new ArrayList<>(catalog.parts());
        all.addAll(catalog.dependents(tables));
        all.removeIf(found ->
                !tables.contains(found.table()) || (TABLES.contains(found.type()) && tables.contains(found.name())));
        return all;
    }
}
