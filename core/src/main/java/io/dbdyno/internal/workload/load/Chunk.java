package io.dbdyno.internal.workload.load;

import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.RowSource;

/**
 * Rows of one table that load as one transaction. Keep a chunk to about a second's work: the server holds its undo
 * log, and progress moves when it ends.
 *
 * @param weight its share of the progress: the number of rows, or an estimate
 */
public record Chunk(BulkLoad.Destination destination, long weight, RowSource rows) {}
