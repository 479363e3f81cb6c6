package io.dbdyno.internal.engine.mysql;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.mariadb.MariadbCatalog;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Where MySQL's catalog differs from MariaDB's. */
final class MysqlCatalog extends MariadbCatalog {
    private final Connection connection;

    MysqlCatalog(Engine engine, Connection connection) {
        super(engine, connection);
        this.connection = connection;
    }

    @Override
    public List<Entry> entries() throws SQLException {
        // By default a table's size may be a day old.
        Queries.execute(connection, "SET SESSION information_schema_stats_expiry = 0");
        return super.entries();
    }

    /** A role counts only while it is active, and a granted role is not active until it is made a default. */
    @Override
    public void requireAccess(Access access, List<String> tables, List<String> procedures) throws SQLException {
        try {
            super.requireAccess(access, tables, procedures);
        } catch (DbdynoException lacking) {
            String idle = Queries.value(connection, Resources.text(MysqlCatalog.class, "idle-roles.sql"));
            throw idle.isEmpty()
                    ? lacking
                    : new DbdynoException(
                            lacking.getMessage() + "\nOr activate the account's roles (" + idle
                                    + ") with SET DEFAULT ROLE ALL TO the account.",
                            lacking);
        }
    }
}
