package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** What the client's five transactions share on one connection. */
final class SqlSession {
    final Compat compat;
    final WallClock clock;
    private final OrderEntryDialect dialect;
    private final Connection connection;

    /** False where the driver begins a transaction itself, along with its first statement. */
    private final boolean sendsBegin;
    /** Sends the edges of transactions as statements: a driver may skip those that it thinks needless. */
    private final Statement edges;

    SqlSession(OrderEntryDialect dialect, Connection connection, Compat compat, Clock clock, boolean sendsBegin)
            throws SQLException {
        this.sendsBegin = sendsBegin;
        this.dialect = dialect;
        this.connection = connection;
        this.compat = compat;
        this.clock = new WallClock(clock);
        edges = connection.createStatement();
        edges.setEscapeProcessing(false);
    }

    /** Prepares a transaction's statements, and gives them in the order of their file. */
    Iterator<Query> prepare(String transaction) throws SQLException {
        List<Query> steps = new ArrayList<>();
        for (String sql : dialect.script("client/" + transaction + ".sql").statements()) {
            steps.add(new Query(connection, sql));
        }
        return steps.iterator();
    }

    void begin() throws SQLException {
        if (sendsBegin) {
            edges.execute("START TRANSACTION");
        }
    }

    void commit() throws SQLException {
        edges.execute("COMMIT");
    }

    void rollBack() throws SQLException {
        edges.execute("ROLLBACK");
    }
}
