package io.dbdyno.cli.internal.command;

import java.io.IOException;

/** A command whose options have been read. */
interface Action {
    /** Does the work, and returns the exit status. */
    int run() throws IOException, InterruptedException;
}
