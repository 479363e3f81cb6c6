package io.dbdyno.internal.target.jdbc;

import io.dbdyno.DbdynoException;
import io.dbdyno.internal.Units;
import io.dbdyno.internal.context.Context;
import io.dbdyno.internal.engine.BoundedCall;
import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import io.dbdyno.internal.engine.SessionList;
import io.dbdyno.internal.key.Settings;
import io.dbdyno.internal.workload.ConfiguredWorkload;
import io.dbdyno.internal.workload.DataSet;
import io.dbdyno.internal.workload.data.DatabaseLock;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Waits out what a trial can leave behind on the user's server: a restart, sessions of ours, a stranger's table lock. */
final class Recovery {
    private static final Duration DEFAULT_PATIENCE = Duration.ofMinutes(5);
    private static final Duration ATTEMPT = Duration.ofSeconds(30);
    private static final Duration FAREWELL = Duration.ofSeconds(15);
    private static final Duration PAUSE = Duration.ofMillis(250);
    private static final int LOCK_SECONDS = 1;

    /** A server that answers, but takes no more connections. */
    private static final String REJECTED = "08004";

    private final ServerDatabase database;
    private final DatabaseLock lock;
    private final SessionList roster;
    private final Context context;
    private boolean troubled;

    /** Something that may be tried again if it loses its connection. */
    @FunctionalInterface
    interface Step<T> {
        T run() throws InterruptedException;
    }

    /** What is waited for, and what to say and do if it never comes. */
    private record Obstacle(String awaited, String found, String fix) {}

    Recovery(ServerDatabase database, DatabaseLock lock, Context context) {
        this.database = database;
        this.lock = lock;
        this.roster = new SessionList(database.engine());
        this.context = context;
    }

    /** Where trials leave the sessions that may still be on the server. */
    SessionList roster() {
        return roster;
    }

    /** Runs the step once the server is up, is locked for this run, and has nothing of earlier trials left. */
    <T> T whenReady(Settings settings, Step<T> step) throws InterruptedException {
        Duration patience = settings.find(JdbcKeys.PATIENCE).orElse(DEFAULT_PATIENCE);
        Set<String> said = new HashSet<>();
        long since = 0;
        while (true) {
            Obstacle obstacle;
            try {
                Optional<Obstacle> found = obstacle(settings);
                if (found.isEmpty()) {
                    return step.run();
                }
                obstacle = found.get();
            } catch (DbdynoException e) {
                obstacle = outage(e);
            }
            since = said.isEmpty() ? System.nanoTime() : since;
            if (System.nanoTime() - since >= patience.toNanos()) {
                throw new DbdynoException(obstacle.found() + ", after a wait of " + Units.format(patience) + ".\n"
                        + obstacle.fix() + " Then finish the run with --resume. " + JdbcKeys.PATIENCE.name()
                        + " sets the wait.");
            }
            if (said.add(obstacle.awaited())) {
                context.step("waiting up to " + Units.format(patience) + " for " + obstacle.awaited());
            }
            Thread.sleep(PAUSE.toMillis());
        }
    }

    /** Ends, if it can, what the last trial left. A lock whose connection fell silent would keep the next run out. */
    void close() {
        try {
            if (!roster.isEmpty() && !Thread.currentThread().isInterrupted()) {
                BoundedCall.call(FAREWELL, this::reclaim);
            }
        } catch (SQLException | DbdynoException e) {
            // The trial's own reason has said what became of the server.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Optional<Obstacle> obstacle(Settings settings) throws InterruptedException {
        troubled |= !roster.isEmpty();
        try {
            if (!BoundedCall.call(ATTEMPT, this::reclaim)) {
                return Optional.of(new Obstacle(
                        "the last trial's sessions to end",
                        "The last trial's sessions in " + database.describe() + " were killed, but have not ended",
                        "Look in the server's process list for what holds them."));
            }
            Optional<String> locked =
                    troubled ? BoundedCall.call(ATTEMPT, () -> lockedTable(settings)) : Optional.empty();
            troubled = locked.isPresent();
            return locked.map(table -> new Obstacle(
                    "another connection to unlock the table " + table,
                    "Another connection still locks the table " + table + " in " + database.describe(),
                    "End that connection."));
        } catch (SQLException e) {
            throw database.explain(e);
        }
    }

    private boolean reclaim() throws SQLException, InterruptedException {
        if (!roster.isEmpty()) {
            try (Connection connection = database.connect()) {
                if (!roster.dismiss(connection, Duration.ofSeconds(1))) {
                    return false;
                }
            }
        }
        lock.renew();
        return true;
    }

    /** One that cannot even be read, so that looking at the data would wait for as long as the lock is held. */
    private Optional<String> lockedTable(Settings settings) throws SQLException {
        Engine engine = database.engine();
        List<DataSet.Table> tables = ConfiguredWorkload.of(settings).data().tables(engine);
        try (Connection connection = database.connect();
                Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(LOCK_SECONDS);
            for (DataSet.Table table : tables) {
                long asked = System.nanoTime();
                try {
                    statement.execute("SELECT 1 FROM " + engine.quote(table.name()) + " WHERE 1 = 0");
                } catch (SQLException e) {
                    if (engine.classify(e) == Engine.ErrorKind.CONNECTION_LOST) {
                        throw e;
                    }
                    // A prompt error, such as that of a missing table, is for the look at the data to explain.
                    if (System.nanoTime() - asked > TimeUnit.SECONDS.toNanos(LOCK_SECONDS) / 2) {
                        return Optional.of(table.name());
                    }
                }
            }
        }
        return Optional.empty();
    }

    /** Throws any failure that waiting would not mend. */
    private Obstacle outage(DbdynoException failure) {
        if (failure.getCause() instanceof SQLException cause
                && !REJECTED.equals(cause.getSQLState())
                && (cause instanceof SQLTimeoutException
                        || database.engine().classify(cause) == Engine.ErrorKind.CONNECTION_LOST)) {
            return new Obstacle(
                    database.describe() + " to answer again",
                    context.passwords()
                            .redact(database.describe() + " still does not answer (" + cause.getMessage() + ")"),
                    "Start the server, or mend the network.");
        }
        throw failure;
    }
}
