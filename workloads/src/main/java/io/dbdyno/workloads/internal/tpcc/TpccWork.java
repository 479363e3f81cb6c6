package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.model.Check;
import io.dbdyno.internal.model.MetricDefinition;
import io.dbdyno.internal.model.Metrics;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.WorkloadDriver;
import io.dbdyno.workloads.internal.tprocc.FullCheck;
import io.dbdyno.workloads.internal.tprocc.Rules;
import io.dbdyno.workloads.internal.tprocc.TproccData;
import io.dbdyno.workloads.internal.tprocc.TproccOptions;
import io.dbdyno.workloads.internal.tprocc.Transaction;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** The {@code tpcc} workload with its options. */
record TpccWork(TproccOptions options) implements ConfiguredWorkload {
    @Override
    public DataSet data() {
        return new TproccData(options, Rules.SPECIFICATION);
    }

    @Override
    public List<String> transactions() {
        return Transaction.NAMES;
    }

    @Override
    public List<StandardPauses> standardPauses() {
        return Stream.of(Transaction.values())
                .map(type -> switch (type) {
                    case NEW_ORDER -> seconds(18, 12);
                    case PAYMENT -> seconds(3, 12);
                    case ORDER_STATUS -> seconds(2, 10);
                    case DELIVERY, STOCK_LEVEL -> seconds(2, 5);
                })
                .toList();
    }

    private static StandardPauses seconds(int keying, int thinking) {
        return new StandardPauses(Duration.ofSeconds(keying), Duration.ofSeconds(thinking));
    }

    /** One of them is prepared at SERIALIZABLE only, which may be the server's default. */
    @Override
    public int preparedStatements() {
        return 26;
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
    public WorkloadDriver<?, ?> driver(ServerDatabase database, Connection connection, int users, long seed) {
        return new TpccDriver(options, database.engine(), users, seed);
    }

    @Override
    public List<Check> check(ServerDatabase database, Context context) throws SQLException, InterruptedException {
        return FullCheck.of(database, Rules.SPECIFICATION, context);
    }

    @Override
    public boolean writes() {
        return true;
    }
}
