package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.BadInputException;
import io.dbdyno.DbdynoException;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.SqlScript;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** PostgreSQL, with the keys and the procedures' signatures of HammerDB's version for it. */
public final class PostgresDialect implements OrderEntryDialect {
    private static final List<DataSet.Table> TABLES =
            TproccTables.ALL.stream().map(PostgresDialect::rekeyed).toList();

    @Override
    public String engine() {
        return "postgresql";
    }

    @Override
    public List<DataSet.Table> tables(TproccOptions options) {
        if (options.historyKey() || !options.storageEngine().equals("innodb")) {
            String key = (options.historyKey() ? TproccOptions.HISTORY_KEY : TproccOptions.STORAGE_ENGINE).name();
            throw new BadInputException(key
                    + " does not apply to PostgreSQL.\nLeave it out, or set it only in the other engine's variant.");
        }
        return TABLES;
    }

    private static DataSet.Table rekeyed(DataSet.Table table) {
        return new DataSet.Table(
                table.name(),
                table.columns(),
                table.equals(TproccTables.STOCK) ? List.of("s_i_id", "s_w_id") : table.primaryKey(),
                table.equals(TproccTables.CUSTOMER)
                        ? List.of(List.of("c_w_id", "c_d_id", "c_last", "c_first", "c_id"))
                        : table.indexes());
    }

    @Override
    public List<String> procedures() {
        return TproccProcedures.NAMES.stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toList();
    }

    @Override
    public void createTables(Connection connection, TproccOptions options, Rules rules, String comment)
            throws SQLException {
        int count = options.partitions();
        List<String> statements = new ArrayList<>(script("tables.sql")
                .with(Map.of("partitions", count == 0 ? "" : "PARTITION BY HASH (ol_w_id)"))
                .statements());
        SqlScript partition = script("partition.sql");
        for (int number = 0; number < count; number++) {
            statements.add(partition
                    .with(Map.of("number", Integer.toString(number), "count", Integer.toString(count)))
                    .single());
        }
        TABLES.forEach(table -> statements.add(comment("TABLE", table.name(), comment)));
        together(connection, statements);
    }

    @Override
    public void createProcedures(Connection connection, Compat compat, String comment) throws SQLException {
        List<String> statements = new ArrayList<>();
        for (String name : TproccProcedures.NAMES) {
            statements.add(TproccProcedures.text(this, name, compat));
            statements.add(comment("PROCEDURE", name, comment));
        }
        together(connection, statements);
    }

    private static String comment(String kind, String name, String comment) {
        return "COMMENT ON " + kind + " " + name + " IS E'"
                + comment.replace("\\", "\\\\").replace("'", "''") + "'";
    }

    /** In one transaction, so that no object is ever there without its mark. */
    private static void together(Connection connection, List<String> statements) throws SQLException {
        boolean callersAutoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
        try {
            new SqlScript(statements).run(connection);
            connection.commit();
        } finally {
            if (!connection.isClosed()) {
                connection.rollback();
                connection.setAutoCommit(callersAutoCommit);
            }
        }
    }

    @Override
    public void finishLoad(Connection connection) throws SQLException {
        script("finish.sql").run(connection);
    }

    @Override
    public Compat compatOfProcedures(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet delivery =
                        statement.executeQuery(script("compat-probe.sql").single())) {
            if (!delivery.next() || delivery.getBoolean(1)) {
                throw new DbdynoException(
                        "The database has functions in place of tprocc's procedures, as HammerDB builds by default.\nSet workload.calls=sql, which needs neither, or load into another database.");
            }
            return delivery.getBoolean(2) ? Compat.V4_2 : Compat.V6_0;
        }
    }

    /** A procedure may end a transaction only under autocommit. Without it, the driver sends BEGIN with the first statement. */
    @Override
    public TproccCalls open(Connection connection, CallMode calls, Compat compat, Clock clock) throws SQLException {
        connection.setAutoCommit(calls.usesProcedures());
        return calls.usesProcedures()
                ? new PostgresCalls(this, connection, calls, clock)
                : new SqlCalls(new SqlSession(this, connection, compat, clock, false));
    }

    @Override
    public Map<String, String> session(CallMode calls) {
        return Map.of("session.autocommit", calls.usesProcedures() ? "on" : "off");
    }

    @Override
    public double roundTrips(CallMode calls, Compat compat, Transaction type) {
        boolean begins = compat == Compat.V6_0 || type == Transaction.NEW_ORDER || type == Transaction.PAYMENT;
        return calls.usesProcedures() ? 1 : SqlCalls.roundTrips(type, compat) - (begins ? 1 : 0);
    }

    /** Every call ends with a commit, even one that only reads, and the one order in 100 that has rolled back. */
    @Override
    public double commits(CallMode calls, Compat compat, Transaction type) {
        if (!calls.usesProcedures()) {
            return compat.commits(type);
        }
        return type == Transaction.NEW_ORDER ? 1.01 : Math.max(1, compat.commits(type));
    }
}
