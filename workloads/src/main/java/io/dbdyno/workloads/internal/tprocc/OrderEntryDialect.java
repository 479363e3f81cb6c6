package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.EngineDialect;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.SqlScript;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.Map;

/** What differs by engine in {@code tprocc} and {@code tpcc}. Each engine's SQL is in a folder of its name. */
public interface OrderEntryDialect extends EngineDialect {
    static OrderEntryDialect of(Engine engine) {
        return EngineDialect.find(OrderEntryDialect.class, engine)
                .orElseThrow(() -> EngineDialect.missing(
                        "tprocc and tpcc",
                        engine,
                        other -> EngineDialect.find(OrderEntryDialect.class, other)
                                .isPresent()));
    }

    /** An engine's folder holds only the files in which it differs from the usual engine. */
    default String text(String file) {
        return Resources.find(OrderEntryDialect.class, engine() + "/" + file)
                .orElseGet(() ->
                        Resources.text(OrderEntryDialect.class, Engine.usual().name() + "/" + file));
    }

    default SqlScript script(String file) {
        return SqlScript.parse(text(file));
    }

    /** The tables with their keys. Refuses options that the engine has no such tables for. */
    List<DataSet.Table> tables(TproccOptions options);

    /** As the catalog spells them. */
    List<String> procedures();

    void createTables(Connection connection, TproccOptions options, Rules rules, String comment) throws SQLException;

    /** Those of the tables, in lower case, on a server that has several. */
    default List<String> storageEngines(Connection connection) throws SQLException {
        return List.of();
    }

    /** Whether the table history has its 32-bit key, whoever built it. */
    default boolean hasHistoryKey(Connection connection) throws SQLException {
        return false;
    }

    /** Creates all five with the comment, which is plain text. One that exists is an error, and is not replaced. */
    void createProcedures(Connection connection, Compat compat, String comment) throws SQLException;

    /** What follows the last row: statistics, and the keys that are quicker to build afterwards. */
    void finishLoad(Connection connection) throws SQLException;

    /** Whose procedures the database has. It may end the connection's transaction, or leave one open. */
    Compat compatOfProcedures(Connection connection) throws SQLException;

    /** Sets up a user's session, and prepares its statements. */
    TproccCalls open(Connection connection, CallMode calls, Compat compat, Clock clock) throws SQLException;

    /** How {@link #open} leaves a session, as {@code session.*} facts. */
    Map<String, String> session(CallMode calls);

    /** On average over the transaction's inputs. */
    double roundTrips(CallMode calls, Compat compat, Transaction type);

    /** What the transaction adds to the server's commits and rollbacks, on average. */
    double commits(CallMode calls, Compat compat, Transaction type);
}
