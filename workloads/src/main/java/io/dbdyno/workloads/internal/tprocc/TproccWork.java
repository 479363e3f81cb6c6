package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.model.MetricDefinition;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import java.util.stream.Stream;

/** The {@code tprocc} workload with its options. */
public record TproccWork(TproccOptions options) implements ConfiguredWorkload {
    @Override
    public DataSet data() {
        return new TproccData(options);
    }

    @Override
    public List<String> transactions() {
        return Transaction.NAMES;
    }

    @Override
    public List<StandardPauses> standardPauses() {
        return Stream.of(Transaction.values()).map(Transaction::pauses).toList();
    }

    @Override
    public int preparedStatements() {
        return switch (options.calls()) {
            case BINARY -> Transaction.NAMES.size();
            case TEXT -> 0;
            case SQL -> 34;
        };
    }

    @Override
    public List<MetricDefinition> metrics() {
        return Metrics.PER_MINUTE;
    }

    @Override
    public MetricDefinition primaryMetric() {
        return Metrics.NOPM;
    }

    @Override
    public WorkloadDriver<?, ?> driver(ServerDatabase database, Connection connection, int users, long seed)
            throws SQLException {
        return new TproccDriver(options, OrderEntryDialect.of(database.engine()), users, seed, Clock.systemUTC());
    }

    @Override
    public List<Check> check(ServerDatabase database, Context context) throws SQLException, InterruptedException {
        return FullCheck.of(database, Rules.HAMMERDB, context);
    }

    @Override
    public boolean writes() {
        return true;
    }
}
