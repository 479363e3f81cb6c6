package io.dbdyno.workloads.internal.sql;

/** A workload file on MySQL, which takes the SQL under its own name before MariaDB's. */
public final class MysqlSql extends MariadbSql {
    @Override
    public String engine() {
        return "mysql";
    }
}
