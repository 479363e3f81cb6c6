package io.dbdyno.internal.trial;

import io.dbdyno.internal.probe.Sample;
import io.dbdyno.internal.result.Top;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;

/** What a trial reads beside its users and its machine. */
interface Watch {
    /** The counters at one edge of a window. */
    record Edge(Sample workload, Sample server) {}

    Edge edge() throws SQLException, InterruptedException;

    /** The server's counters now; absent if it is slow to answer. */
    Optional<Sample> sample();

    /** Just before the measurement's first edge. */
    default void begin() {}

    /** Just after its last. */
    default void end() {}

    default List<Top> topWaits() {
        return List.of();
    }

    default List<Top> topStatements() {
        return List.of();
    }
}
