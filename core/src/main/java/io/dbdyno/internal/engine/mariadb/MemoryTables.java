package io.dbdyno.internal.engine.mariadb;

import static java.util.stream.Collectors.joining;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.Resources;
import io.dbdyno.internal.Sha256;
import io.dbdyno.internal.engine.Queries;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;

/** Carries the rows of MEMORY tables over a restart, in a database that is gone again before a trial. */
final class MemoryTables {
    private static final String KEPT = "dbdyno_kept_rows";
    private static final int TABLE_IS_FULL = 1114;

    private MemoryTables() {}

    record Table(String database, String name, String engine) {
        String quoted() {
            return quote(database) + "." + quote(name);
        }

        private String copy() {
            return KEPT + ".t" + Sha256.of(quoted()).substring(0, 32);
        }
    }

    static List<Table> ofEveryEngine(Connection connection) throws SQLException {
        return rows(connection, "all-tables.sql").stream()
                .map(row -> new Table(row.get(0), row.get(1), row.get(2)))
                .toList();
    }

    static void keep(Connection connection) throws SQLException {
        List<Table> tables = ofEveryEngine(connection);
        for (Table table : tables) {
            requireRestorable(connection, table);
        }
        if (inMemory(tables).isEmpty()) {
            return;
        }
        copyExactly(connection);
        Queries.execute(connection, "DROP DATABASE IF EXISTS " + KEPT);
        Queries.execute(connection, "CREATE DATABASE " + KEPT);
        for (Table table : inMemory(tables)) {
            // Not InnoDB, whose buffer pool is to be empty when a trial starts.
            Queries.execute(
                    connection,
                    "CREATE TABLE " + table.copy() + " ENGINE=MyISAM SELECT " + columns(connection, table) + " FROM "
                            + table.quoted());
        }
    }

    static void putBack(Connection connection) throws SQLException {
        if (Queries.rows(connection, "SHOW DATABASES LIKE '" + KEPT + "'").isEmpty()) {
            return;
        }
        copyExactly(connection);
        for (Table table : inMemory(ofEveryEngine(connection))) {
            try {
                Queries.execute(
                        connection,
                        "INSERT INTO " + table.quoted() + " (" + columns(connection, table) + ") SELECT * FROM "
                                + table.copy());
            } catch (SQLException e) {
                if (e.getErrorCode() == TABLE_IS_FULL) {
                    throw new BadInputException(
                            "The MEMORY table " + table.name()
                                    + " has no room for its loaded rows after a restart.\nRaise the limit, as with --set server.max_heap_table_size=1G.",
                            e);
                }
                throw e;
            }
        }
        Queries.execute(connection, "DROP DATABASE " + KEPT);
    }

    private static void requireRestorable(Connection connection, Table table) throws SQLException {
        if (table.engine().equals("BLACKHOLE")) {
            throw new BadInputException(
                    "The table " + table.name()
                            + " has the BLACKHOLE engine, which keeps no rows, so no trial could start from what was loaded.\nGive it another storage engine.");
        }
        if (table.engine().equals("MEMORY")
                && !rows(connection, "insert-triggers.sql", table.database(), table.name())
                        .isEmpty()
                && !Queries.rows(connection, "SELECT 1 FROM " + table.quoted() + " LIMIT 1")
                        .isEmpty()) {
            throw new BadInputException(
                    "A restart empties the MEMORY table " + table.name()
                            + ", and putting its rows back would fire its INSERT trigger again.\nGive it another storage engine, or run on a server of your own with --url.");
        }
    }

    /** Zeros stay zeros, in dates and in generated keys, and no time is moved by daylight saving. */
    private static void copyExactly(Connection connection) throws SQLException {
        Queries.execute(
                connection, "SET SESSION sql_mode = 'NO_AUTO_VALUE_ON_ZERO', time_zone = '+00:00', sql_log_bin = 0");
    }

    private static List<Table> inMemory(List<Table> tables) {
        return tables.stream().filter(table -> table.engine().equals("MEMORY")).toList();
    }

    private static String columns(Connection connection, Table table) throws SQLException {
        return rows(connection, "stored-columns.sql", table.database(), table.name()).stream()
                .map(row -> quote(row.get(0)))
                .collect(joining(", "));
    }

    private static List<List<String>> rows(Connection connection, String resource, String... parameters)
            throws SQLException {
        return Queries.rows(connection, Resources.text(MemoryTables.class, resource), parameters);
    }

    private static String quote(String name) {
        return new MariadbEngine().quote(name);
    }
}
