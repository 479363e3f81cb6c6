package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.engine.ConnectionLimit;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.ServerLimits;
import io.dbdyno.internal.engine.StatementLimit;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What a MariaDB or MySQL server would refuse. */
final class MariadbLimits implements ServerLimits {
    private static final List<String> READ_ONLY =
            List.of("innodb_read_only", "super_read_only", "read_only", "transaction_read_only", "tx_read_only");

    /** The smallest default that servers have had. */
    private static final long SMALLEST_PACKET = 1 << 20;

    @Override
    public Optional<ConnectionLimit> connections(Connection connection) throws SQLException {
        List<String> limits = Queries.rows(connection, "SELECT @@max_connections, @@session.max_user_connections")
                .get(0);
        String open = Queries.rows(connection, "SHOW GLOBAL STATUS LIKE 'Threads_connected'")
                .get(0)
                .get(1);
        List<ConnectionLimit> all = new ArrayList<>();
        all.add(new ConnectionLimit(
                "the server allows", "max_connections", Long.parseLong(limits.get(0)), Long.parseLong(open)));
        if (Long.parseLong(limits.get(1)) > 0) {
            String own = Queries.value(
                    connection,
                    "SELECT COUNT(*) FROM information_schema.processlist WHERE user = SUBSTRING_INDEX(USER(), '@', 1)");
            all.add(new ConnectionLimit(
                    "the account may have",
                    "max_user_connections",
                    Long.parseLong(limits.get(1)),
                    Long.parseLong(own)));
        }
        return all.stream().min(Comparator.comparingLong(limit -> limit.allowed() - limit.open()));
    }

    @Override
    public Optional<StatementLimit> preparedStatements(Connection connection) throws SQLException {
        String allowed = Queries.value(connection, "SELECT @@global.max_prepared_stmt_count");
        String held = Queries.pairs(connection, "SHOW GLOBAL STATUS LIKE 'Prepared_stmt_count'")
                .getOrDefault("Prepared_stmt_count", "0");
        return Optional.of(
                new StatementLimit("max_prepared_stmt_count", Long.parseLong(allowed), Long.parseLong(held)));
    }

    /** An administrator's account could write in spite of read_only, and would break a replica by it. */
    @Override
    public void requireWritable(Connection connection) throws SQLException {
        Map<String, String> set = MariadbSettings.variables(
                connection, Stream.concat(READ_ONLY.stream(), Stream.of("max_allowed_packet")));
        for (String name : READ_ONLY) {
            if (!set.getOrDefault(name, "OFF").equals("OFF")) {
                throw new DbdynoException(
                        "The server is read-only (" + name + "=" + set.get(name)
                                + "), and this needs to write.\nUse the primary, turn that setting off, or run a workload that only reads on data that is already there.");
            }
        }
        long packet = Long.parseLong(set.getOrDefault("max_allowed_packet", Long.toString(SMALLEST_PACKET)));
        if (packet < SMALLEST_PACKET) {
            throw new DbdynoException("The server takes no statement over " + packet
                    + " bytes (max_allowed_packet), and rows are sent in larger ones.\nRaise it to 1M or more.");
        }
    }

    /** MySQL can be told to add the missing key itself. */
    @Override
    public Optional<String> demandForPrimaryKeys(Connection connection) throws SQLException {
        List<String> demands = List.of("innodb_force_primary_key", "sql_require_primary_key");
        String generated = "sql_generate_invisible_primary_key";
        Map<String, String> set =
                MariadbSettings.variables(connection, Stream.concat(demands.stream(), Stream.of(generated)));
        return demands.stream()
                .filter(name -> "ON".equals(set.get(name)) && !"ON".equals(set.get(generated)))
                .findFirst();
    }
}
