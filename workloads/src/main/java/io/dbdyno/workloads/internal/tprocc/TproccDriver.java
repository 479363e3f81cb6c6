package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.engine.Engine;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;

/** One trial of {@code tprocc}: its users and their sessions. */
final class TproccDriver extends OrderEntryDriver<TproccUser, TproccCalls> {

    private final TproccOptions options;
    private final Engine engine;
    private final Clock clock;
    private final boolean hasSnapshotIsolation;

    TproccDriver(TproccOptions options, Engine engine, Connection connection, int users, long seed, Clock clock)
            throws SQLException {
        super(options, users, seed);
        this.options = options;
        this.engine = engine;
        this.clock = clock;
        try (Statement statement = connection.createStatement();
                ResultSet variable =
                        statement.executeQuery("SHOW VARIABLES WHERE variable_name = 'innodb_snapshot_isolation'")) {
            hasSnapshotIsolation = variable.next();
        }
    }

    @Override
    public TproccUser user(int index, SplittableRandom random) {
        return new TproccUser(
                options.warehouses(), homes(index), random, options.calls().usesProcedures() ? null : new OrderLines());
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
        return figures(
                Transaction.mean(completed, options.compat()::commits),
                Transaction.mean(completed, type -> options.calls().roundTrips(type, options.compat())));
    }
}
