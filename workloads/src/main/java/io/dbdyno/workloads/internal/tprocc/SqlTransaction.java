package io.dbdyno.workloads.internal.tprocc;

import io.dbdyno.internal.workload.Query;
import java.sql.SQLException;
import java.util.Iterator;

/** A procedure's work, done from the client. A subclass declares its statements in the order of their file. */
abstract class SqlTransaction {
    final SqlSession session;
    final Iterator<Query> steps;

    SqlTransaction(SqlSession session, String file) throws SQLException {
        this.session = session;
        this.steps = session.prepare(file);
    }
}
