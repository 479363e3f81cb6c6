package io.dbdyno.internal.engine;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A session as its server lists it.
 *
 * @param mark tells it from a session that has its id after a restart or a failover
 * @param idle how long the server has been waiting for its client; zero while a statement runs
 */
public record Presence(String mark, Duration idle) {
    /** Over a Unix socket some servers tell only the database, which a stranger's session may share. */
    boolean isVague() {
        return mark.startsWith("socket ");
    }

    /** From rows of id, mark and idle seconds. */
    public static Map<Long, Presence> of(List<List<String>> rows) {
        Map<Long, Presence> sessions = new HashMap<>();
        for (List<String> row : rows) {
            sessions.put(
                    Long.valueOf(row.get(0)), new Presence(row.get(1), Duration.ofSeconds(Long.parseLong(row.get(2)))));
        }
        return sessions;
    }
}
