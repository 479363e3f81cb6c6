package io.dbdyno.internal.trial;

import io.dbdyno.internal.workload.WorkloadDriver;
import java.sql.Connection;
import java.util.List;
import java.util.SplittableRandom;

/** A driver with one transaction, and no state of its own. */
interface OneTransaction extends WorkloadDriver<String, String> {
    @Override
    default List<String> transactions() {
        return List.of("only");
    }

    @Override
    default String user(int index, SplittableRandom random) {
        return "";
    }

    @Override
    default String prepare(Connection connection) {
        return "";
    }

    @Override
    default int next(String user) {
        return 0;
    }

    @Override
    default void choose(String user, int type) {}
}
