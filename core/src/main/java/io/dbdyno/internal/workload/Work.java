package io.dbdyno.internal.workload;

import io.dbdyno.internal.engine.Database;
import io.dbdyno.internal.run.Context;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** A workload with its options: data, transactions, metrics and checks. */
public interface Work {
    DataSet data();

    /** The metric that variants are compared on, such as {@code nopm}. */
    String primaryMetric();

    /** The transactions for one trial. The connection is for looking at the database, and stays the caller's. */
    Driver<?, ?> driver(Database database, Connection connection, int users, long seed) throws SQLException;

    /** Every consistency condition, over all the data. */
    List<Check> check(Database database, Context context) throws SQLException, InterruptedException;

    /** False if the users hold no connections, because the transactions get their own. */
    default boolean usesConnections() {
        return true;
    }
}
