package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.workload.SqlScript;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Creates and analyses the nine tables. */
final class TproccSchema {
    private final TproccOptions options;
    private final Engine engine;
    private final Connection connection;

    TproccSchema(TproccOptions options, Engine engine, Connection connection) {
        this.options = options;
        this.engine = engine;
        this.connection = connection;
    }

    void create(String comment, Rules rules) throws SQLException {
        String asked = options.storageEngine();
        List<String> offered = column("storage-engines.sql");
        if (!offered.contains(asked)) {
            throw new BadInputException("The server has no storage engine named " + asked
                    + ".\nInstall it, or set workload.storage-engine to one of: " + String.join(", ", offered) + ".");
        }
        script("tables.sql")
                .with(Map.of(
                        "engine",
                        engine.quote(asked),
                        "comment",
                        SqlScript.literal(comment),
                        "amount_type",
                        rules.amountType,
                        "history_key",
                        options.keysHistory() ? ", " + script("history-key.sql").single() : "",
                        "partitions",
                        options.partitions() == 0
                                ? ""
                                : script("partitions.sql")
                                        .with(Map.of("count", Integer.toString(options.partitions())))
                                        .single()))
                .run(connection);
        for (String used : column("storage-engines-used.sql")) {
            if (!used.equals(asked)) {
                throw new DbdynoException("The server created the tables with " + used + " instead of " + asked
                        + ".\nClear its enforce_storage_engine, or set workload.storage-engine=" + used + ".");
            }
        }
    }

    /** The server reports a failure here as a row, not as an error. */
    void analyse() throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(script("analyse.sql").single())) {
            while (rows.next()) {
                if ("error".equalsIgnoreCase(rows.getString("Msg_type"))) {
                    throw new DbdynoException("The server could not analyse " + rows.getString("Table") + ": "
                            + rows.getString("Msg_text") + ".\nSee its error log, then load again.");
                }
            }
        }
    }

    private List<String> column(String query) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(script(query).single())) {
            while (rows.next()) {
                values.add(rows.getString(1).toLowerCase(Locale.ROOT));
            }
        }
        return values;
    }

    private SqlScript script(String name) {
        return SqlScript.of(TproccSchema.class, engine.dialect() + "/" + name);
    }
}
