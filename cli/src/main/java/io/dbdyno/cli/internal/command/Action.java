package io.dbdyno.cli.internal.command;

import java.io.IOException;
import java.util.List;

/** A command whose options have been read. */
interface Action {
    /** Does the work, and returns the exit status. */
    int run(Invocation invocation) throws IOException, InterruptedException;

    /** Its options besides those that are annotated. */
    default List<KeyOption> keyOptions() {
        return List.of();
    }
}
