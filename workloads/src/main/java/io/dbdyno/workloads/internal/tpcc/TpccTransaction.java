package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.workload.Query;
import io.dbdyno.internal.workload.SqlScript;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;

/** A transaction on one connection. A subclass declares its statements in the order of their file. */
abstract class TpccTransaction {
    final Connection connection;
    final Iterator<String> sql;

    TpccTransaction(Connection connection, String file, Map<String, String> values) {
        this.connection = connection;
        this.sql = SqlScript.of(TpccTransaction.class, file + ".sql")
                .with(values)
                .statements()
                .iterator();
    }

    final Query next() throws SQLException {
        return new Query(connection, sql.next());
    }

    static String repeated(String sql, int times, String separator) {
        return String.join(separator, Collections.nCopies(times, sql));
    }
}
