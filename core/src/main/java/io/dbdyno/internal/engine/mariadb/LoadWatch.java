package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.Resources;
import io.dbdyno.internal.engine.Queries;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SessionControl;
import java.net.ConnectException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Asks the server why loaders stand still. A killed loader whose socket buffer is full hears nothing for two minutes, and
 * one behind a full disk may wait for ever.
 */
final class LoadWatch {
    private static final String SERVER = "SELECT CONCAT(@@hostname, ':', @@port)";
    private static final String CONNECTION_FAILURE = "08000";

    private final SessionControl sessions = new MariadbSessions();
    private final ServerDatabase database;

    /** Each open loader's server, by session: a proxy may lead each connection to another. */
    private final Map<Long, String> loaders = new ConcurrentHashMap<>();

    LoadWatch(ServerDatabase database) {
        this.database = database;
    }

    /** Watches the loader until what is returned is run. */
    Runnable add(Connection loader) throws SQLException {
        long id = sessions.id(loader);
        if (sessions.list(loader).containsKey(id)) {
            loaders.put(id, Queries.value(loader, SERVER));
        }
        return () -> loaders.remove(id);
    }

    Optional<SQLException> fault() {
        Map<Long, String> open = Map.copyOf(loaders);
        try (Connection connection = database.connect()) {
            String server = Queries.value(connection, SERVER);
            Set<Long> listed = sessions.list(connection).keySet();
            for (long id : open.keySet()) {
                if (server.equals(loaders.get(id)) && !listed.contains(id)) {
                    return Optional.of(new SQLException(
                            "the server has ended a loader's connection (" + id + ")", CONNECTION_FAILURE));
                }
            }
            return Queries.rows(connection, Resources.text(LoadWatch.class, "disk-waits.sql"))
                            .isEmpty()
                    ? Optional.empty()
                    : Optional.of(new SQLTimeoutException(
                            "the server is waiting for someone to free space on its disk, which is full"));
        } catch (SQLException e) {
            return e.getCause() instanceof ConnectException ? Optional.of(e) : Optional.empty();
        }
    }
}
