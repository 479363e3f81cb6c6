package io.dbdyno.internal.trial;

import static java.util.Objects.requireNonNull;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.dbdyno.internal.engine.DatabaseSource;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** HikariCP over connections that were all opened and prepared before the clock started. A lost one is not replaced. */
final class SessionPool<S> implements AutoCloseable {
    private final IdentityHashMap<Connection, Session<S>> sessions = new IdentityHashMap<>();
    private final HikariDataSource pool;

    /** Prepares a connection. */
    @FunctionalInterface
    interface Preparation<S> {
        Session<S> on(Connection connection) throws SQLException;
    }

    SessionPool(List<Connection> opened, TrialState state) {
        Queue<Connection> unused = new ConcurrentLinkedQueue<>(opened);
        HikariConfig config = new HikariConfig();
        config.setPoolName("dbdyno-pool");
        config.setDataSource(new DatabaseSource(() -> {
            Connection next = unused.poll();
            if (next == null) {
                if (state.phase() != Phase.OVER) {
                    state.abort("a user lost its connection (the pool found one broken)");
                }
                throw new SQLException("A trial's connections are not replaced.");
            }
            return next;
        }));
        config.setMaximumPoolSize(opened.size());
        config.setConnectionTimeout(0);
        config.setMaxLifetime(0);
        config.setKeepaliveTime(0);
        config.setInitializationFailTimeout(-1);
        pool = new HikariDataSource(config);
    }

    /** After the pool has set the connections up in its own way, which would undo the workload's. */
    void prepare(Preparation<S> preparation) throws SQLException {
        List<Connection> lent = new ArrayList<>();
        while (lent.size() < pool.getMaximumPoolSize()) {
            lent.add(borrow());
        }
        for (Connection each : lent) {
            try (each) {
                Connection own = each.unwrap(Connection.class);
                sessions.put(own, preparation.on(own));
            }
        }
    }

    /** Closing it gives it back. */
    Connection borrow() throws SQLException {
        return pool.getConnection();
    }

    Session<S> sessionOf(Connection lent) throws SQLException {
        return requireNonNull(sessions.get(lent.unwrap(Connection.class)));
    }

    @Override
    public void close() {
        pool.close();
    }
}
