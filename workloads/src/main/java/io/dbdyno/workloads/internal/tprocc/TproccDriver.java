package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.probe.Figures;
import io.dbdyno.internal.workload.Driver;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;

/** One trial of {@code tprocc}: its users, their sessions and its two metrics. */
final class TproccDriver implements Driver<TproccUser, TproccCalls> {
    static final String NOPM = "nopm";
    private static final String TPM = "tpm";
    private static final String ORDERS = "tprocc.orders";

    private final TproccOptions options;
    private final Engine engine;
    private final Homes homes;
    private final int users;
    private final long seed;
    private final Clock clock;
    private final boolean hasSnapshotIsolation;

    TproccDriver(TproccOptions options, Engine engine, Connection connection, int users, long seed, Clock clock)
            throws SQLException {
        this.options = options;
        this.engine = engine;
        this.homes = new Homes(options.warehouseChoice(), options.warehouses(), users, seed);
        this.users = users;
        this.seed = seed;
        this.clock = clock;
        try (Statement statement = connection.createStatement();
                ResultSet variable =
                        statement.executeQuery("SHOW VARIABLES WHERE variable_name = 'innodb_snapshot_isolation'")) {
            hasSnapshotIsolation = variable.next();
        }
    }

    @Override
    public List<String> transactions() {
        return Transaction.NAMES;
    }

    @Override
    public TproccUser user(int index, SplittableRandom random) {
        return new TproccUser(
                options.warehouses(),
                homes.of(index),
                random,
                options.calls().usesProcedures() ? null : new OrderLines());
    }

    @Override
    public TproccCalls prepare(Connection connection) throws SQLException {
        if (hasSnapshotIsolation) {
            // The procedures read rows without a lock and then write them, which it would refuse with error 1020.
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET SESSION innodb_snapshot_isolation = OFF");
            }
        }
        connection.setAutoCommit(false);
        return options.calls().open(engine, connection, options.compat(), clock);
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Transaction.NAMES is in this order.
    public int next(TproccUser user) {
        return user.next().ordinal();
    }

    @Override
    public void choose(TproccUser user, int type) {
        user.next(Transaction.of(type));
    }

    @Override
    public void execute(TproccUser user, TproccCalls calls) throws SQLException {
        calls.send(user);
    }

    @Override
    public Map<String, Double> counters(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet sum = statement.executeQuery("SELECT SUM(d_next_o_id) FROM district")) {
            sum.next();
            double orders = sum.getDouble(1);
            return sum.wasNull() ? Map.of() : Map.of(ORDERS, orders);
        }
    }

    @Override
    public Map<String, Double> metrics(Map<String, Double> rates) {
        Map<String, Double> metrics = new LinkedHashMap<>();
        Optional.ofNullable(rates.get(ORDERS)).ifPresent(rate -> metrics.put(NOPM, 60 * rate));
        Optional.ofNullable(rates.get(Figures.SERVER_TRANSACTIONS)).ifPresent(rate -> metrics.put(TPM, 60 * rate));
        return metrics;
    }

    @Override
    public TrialCheck watch(Connection connection) throws SQLException {
        return new TrialWatch(connection, homes.used(), seed);
    }

    @Override
    public Map<String, String> describe() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put(TproccOptions.CALLS.name(), options.calls().name().toLowerCase(Locale.ROOT));
        facts.put(
                TproccOptions.WAREHOUSE_CHOICE.name(),
                options.warehouseChoice().name().toLowerCase(Locale.ROOT));
        facts.put(TproccOptions.COMPAT.name(), options.compat().version());
        facts.put("session.autocommit", "off");
        // A server without the variable behaves as one that has it off, so the two must not be told apart.
        facts.put("session.innodb_snapshot_isolation", "off");
        return facts;
    }

    @Override
    public Map<String, Double> figures(Map<String, Long> completed) {
        double used = homes.used().size();
        return Map.of(
                Figures.USERS_PER_WAREHOUSE,
                users / used,
                Figures.DATA_SHARE,
                used / options.warehouses(),
                Figures.COMMITS_PER_TRANSACTION,
                Transaction.mean(completed, options.compat()::commits),
                Figures.ROUND_TRIPS_PER_TRANSACTION,
                Transaction.mean(completed, type -> options.calls().roundTrips(type, options.compat())));
    }
}
