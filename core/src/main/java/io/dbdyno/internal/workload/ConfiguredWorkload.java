package io.dbdyno.internal.workload;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.model.Check;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** A workload with its options: data, transactions, metrics and checks. */
public interface ConfiguredWorkload {
    /** The variant's workload, which is configured once. */
    static ConfiguredWorkload of(Settings settings) {
        return settings.once(
                ConfiguredWorkload.class, () -> WorkloadKind.of(settings).configure(settings));
    }

    DataSet data();

    /** The metric that variants are compared on, such as {@code nopm}. */
    String primaryMetric();

    /** The metrics that it gives beyond those of every workload. */
    default List<String> metrics() {
        return List.of(primaryMetric());
    }

    /** The names of its transactions, as its drivers give them. */
    List<String> transactions();

    /** For each of its transactions, if it has such times. */
    default List<StandardPauses> standardPauses() {
        return List.of();
    }

    /** How long a person takes to type a transaction in, and on average to think about its answer. */
    record StandardPauses(Duration keying, Duration meanThinking) {}

    /** The transactions for one trial. The connection is for looking at the database, and stays the caller's. */
    WorkloadDriver<?, ?> driver(ServerDatabase database, Connection connection, int users, long seed)
            throws SQLException;

    /** Every consistency condition, over all the data. */
    List<Check> check(ServerDatabase database, Context context) throws SQLException, InterruptedException;

    /** False if the users hold no connections, because the transactions get their own. */
    default boolean usesConnections() {
        return true;
    }

    /** False if its data is made for the number of users. */
    default boolean takesMoreUsers() {
        return true;
    }

    /** How many statements each connection keeps prepared on the server. */
    default int preparedStatements() {
        return 0;
    }

    /** True if it is known to write, and so cannot run on a read-only server. */
    default boolean writes() {
        return false;
    }

    /** Whether a trial of this leaves data that the next workload, which may be this one, cannot run on. */
    default boolean spoilsDataFor(ConfiguredWorkload next) {
        return false;
    }

    /** True if it is known not to write. */
    default boolean onlyReads() {
        return false;
    }
}
