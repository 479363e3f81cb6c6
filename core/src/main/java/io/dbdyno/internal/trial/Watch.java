package io.dbdyno.internal.trial;

import io.dbdyno.internal.model.TimeShare;
import io.dbdyno.internal.trial.probe.Sample;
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

    default List<TimeShare> topWaits() {
        return List.of();
    }

    default List<TimeShare> topStatements() {
        return List.of();
    }
}
