package io.dbdyno.workloads.internal.tpcc;

import io.dbdyno.internal.workload.SqlScript;
import java.util.Collections;
import java.util.Iterator;
import java.util.Map;

/** The text of the transactions' statements. */
final class TpccSql {
    private TpccSql() {}

    /** A transaction's statements, in the order of its file. */
    static Iterator<String> script(String name, Map<String, String> values) {
        return SqlScript.of(TpccSql.class, name + ".sql")
                .with(values)
                .statements()
                .iterator();
    }

    static String repeated(String sql, int times, String separator) {
        return String.join(separator, Collections.nCopies(times, sql));
    }
}
