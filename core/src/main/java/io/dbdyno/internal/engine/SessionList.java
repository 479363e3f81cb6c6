package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Sessions of ours that may outlive their connections. A server keeps a session, and its locks, for hours if the
 * network never tells it that the client has gone. No stranger's session is ended for having the id of one of ours.
 */
public final class SessionList {
    private static final long POLL_MILLIS = 20;

    private static final AtomicLong UNNUMBERED = new AtomicLong();

    private final Optional<SessionControl> control;
    private final Map<Long, String> marks = new ConcurrentHashMap<>();
    private final Set<Long> cancelled = ConcurrentHashMap.newKeySet();
    private volatile long enrolledAt;

    public SessionList(Engine engine) {
        this.control = engine.sessions();
    }

    /** The server's id for the connection's session. Where it tells none, each call gives a new negative one. */
    public static long id(Engine engine, Connection connection) throws SQLException {
        Optional<SessionControl> sessions = engine.sessions();
        return sessions.isPresent() ? sessions.get().id(connection) : UNNUMBERED.decrementAndGet();
    }

    /** Notes sessions that are open now. */
    public void enrol(Connection connection, Collection<Long> ids) throws SQLException {
        if (control.isEmpty()) {
            return;
        }
        Map<Long, Presence> listed = control.get().list(connection);
        for (long id : ids) {
            Presence session = listed.get(id);
            marks.put(id, session == null ? "" : session.mark());
        }
        enrolledAt = System.nanoTime();
    }

    public boolean isEmpty() {
        return marks.isEmpty();
    }

    /** These sessions' statements had to be broken off. */
    public void cancel(Collection<Long> ids) {
        cancelled.addAll(ids);
    }

    /** Forgets the sessions that were closed in good order. */
    public void keepCancelled() {
        marks.keySet().retainAll(cancelled);
        cancelled.retainAll(marks.keySet());
    }

    /** Kills those of the sessions that the server still has, and says how it found them. It needs {@link Engine#sessions}. */
    public Map<Long, Presence> kill(Connection connection, Collection<Long> ids) throws SQLException {
        Map<Long, Presence> found = present(connection);
        found.keySet().retainAll(Set.copyOf(ids));
        for (long id : found.keySet()) {
            control.orElseThrow().kill(connection, id);
        }
        return found;
    }

    /** Kills them all, and says whether they were gone in time. A killed session first rolls back. */
    public boolean dismiss(Connection connection, Duration patience) throws SQLException, InterruptedException {
        long begun = System.nanoTime();
        for (boolean left = !isEmpty() && !kill(connection, marks.keySet()).isEmpty();
                left;
                left = !present(connection).isEmpty()) {
            if (System.nanoTime() - begun > patience.toNanos()) {
                return false;
            }
            Thread.sleep(POLL_MILLIS);
        }
        marks.clear();
        cancelled.clear();
        return true;
    }

    private Map<Long, Presence> present(Connection connection) throws SQLException {
        SessionControl sessions = control.orElseThrow();
        Map<Long, Presence> found = new HashMap<>(sessions.list(connection));
        found.entrySet().removeIf(each -> !each.getValue().mark().equals(marks.get(each.getKey())));
        found.remove(sessions.id(connection));
        if (found.values().stream().anyMatch(Presence::isVague) && hasRestarted(connection)) {
            found.clear();
        }
        return found;
    }

    /** Uptime comes in whole seconds. */
    private boolean hasRestarted(Connection connection) throws SQLException {
        Duration age = Duration.ofNanos(System.nanoTime() - enrolledAt);
        return control.orElseThrow().process(connection).uptime().plusSeconds(2).compareTo(age) <= 0;
    }
}
