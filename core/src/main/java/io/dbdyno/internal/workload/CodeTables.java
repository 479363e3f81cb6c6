package io.dbdyno.internal.workload;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.Catalog;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tables that a Java workload names as its own. They are marked, cached and dropped like those of a bundled one. */
final class CodeTables implements DataSet {
    private final Code code;
    private final Map<String, String> options;
    private final long seed;
    private final String content;
    private final long bytes;

    CodeTables(Code code, Map<String, String> options, long seed) {
        this.code = code;
        this.options = options;
        this.seed = seed;
        this.content = Sha256.of(code.load().stream()
                        .map(
                                step -> step.content()
                                        .orElseThrow(
                                                () -> new BadInputException(
                                                        "The workload " + code.name()
                                                                + " names its tables, so its data is kept, but a change in a set-up lambda could not be seen.\nGive the set-up as SQL and rows, or name no table.")))
                        .collect(Collectors.joining("\0\0")))
                .substring(0, 16);
        this.bytes = code.load().stream()
                .mapToLong(step -> step instanceof TableRows rows ? rows.estimatedBytes() : 0)
                .sum();
    }

    @Override
    public String workload() {
        return code.name();
    }

    @Override
    public boolean holdsAnyText() {
        return true;
    }

    @Override
    public Map<String, String> size() {
        return options;
    }

    @Override
    public Map<String, String> layout() {
        return Map.of(Mark.CONTENT, content);
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public long estimatedBytes() {
        return bytes;
    }

    /** With no precondition to judge their rows they list no columns, so that nobody else's table passes for one. */
    @Override
    public List<Table> tables(Engine engine) {
        return code.tables().entrySet().stream()
                .map(table -> new Table(
                        table.getKey(),
                        code.preconditions().isEmpty() ? List.of() : table.getValue(),
                        List.of(),
                        List.of()))
                .toList();
    }

    @Override
    public List<String> routines(Engine engine) {
        return List.of();
    }

    /** The set-up creates them, between its rows. */
    @Override
    public void create(ServerDatabase database, Connection connection, String comment) {}

    @Override
    public void fill(ServerDatabase database, int loaders, Context context) throws SQLException, InterruptedException {
        String mark = Mark.of(this, false).comment();
        // The names were free when the load began, so each table is marked as soon as it exists.
        code.fill(database, seed, loaders, context, connection -> {
            Catalog catalog = database.engine().catalog(connection);
            for (Catalog.Entry table : present(catalog)) {
                if (!table.comment().equals(mark)) {
                    catalog.comment(table, mark);
                }
            }
        });
        try (Connection connection = database.connect()) {
            Catalog catalog = database.engine().catalog(connection);
            List<String> made =
                    present(catalog).stream().map(Catalog.Entry::name).toList();
            for (String table : code.tables().keySet()) {
                if (!made.contains(table)) {
                    throw new BadInputException("The set-up of " + code.name() + " does not create its table " + table
                            + ".\nAdd a CREATE TABLE, or do not name that table.");
                }
                catalog.analyse(table);
            }
        }
    }

    private List<Catalog.Entry> present(Catalog catalog) throws SQLException {
        return catalog.entries().stream()
                .filter(entry ->
                        entry.kind() == Catalog.Kind.TABLE && code.tables().containsKey(entry.name()))
                .toList();
    }

    @Override
    public List<String> problems(ServerDatabase database, Connection connection) {
        return Code.test(code.preconditions(), connection).stream()
                .filter(check -> !check.passed())
                .map(check -> "it needs '" + check.name() + "', but " + check.detail())
                .toList();
    }
}
