package io.dbdyno.internal.workload.load;

import java.util.Iterator;

/**
 * All that one load stores.
 *
 * @param task what its progress is called, such as {@code loading 8 warehouses}
 * @param weight the sum of the chunks' weights
 * @param chunks made as they are taken, so that memory does not grow with the data; one thread at a time reads it
 */
public record ChunkQueue(String task, long weight, Iterator<Chunk> chunks) {}
