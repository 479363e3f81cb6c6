package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.workload.SqlScript;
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
    private final Engine engine;
    private final Connection connection;
    /** Sends the edges of transactions as statements: a driver may skip those that it thinks needless. */
    private final Statement edges;

    SqlSession(Engine engine, Connection connection, Compat compat, Clock clock) throws SQLException {
        this.engine = engine;
        this.connection = connection;
        this.compat = compat;
        this.clock = new WallClock(clock);
        edges = connection.createStatement();
        edges.setEscapeProcessing(false);
    }

    /** Prepares a transaction's statements, and gives them in the order of their file. */
    Iterator<SqlStep> prepare(String transaction) throws SQLException {
        List<SqlStep> steps = new ArrayList<>();
        for (String sql : SqlScript.of(SqlSession.class, engine.dialect() + "/client/" + transaction + ".sql")
                .statements()) {
            steps.add(new SqlStep(connection, sql));
        }
        return steps.iterator();
    }

    void begin() throws SQLException {
        edges.execute("START TRANSACTION");
    }

    void commit() throws SQLException {
        edges.execute("COMMIT");
    }

    void rollBack() throws SQLException {
        edges.execute("ROLLBACK");
    }
}
