package io.dbdyno.internal.workload.load;

import io.dbdyno.internal.engine.BulkLoad;
import io.dbdyno.internal.engine.RowSource;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.LongStream;

/**
 * All that one load stores.
 *
 * @param task what its progress is called, such as {@code loading 8 warehouses}
 * @param weight the sum of the chunks' weights
 * @param chunks made as they are taken, so that memory does not grow with the data; one thread at a time reads it
 */
public record ChunkQueue(String task, long weight, Iterator<Chunk> chunks) {
    /** A table's numbers from 0, so many to a chunk. The function gives the rows from one number up to, but without, another. */
    public static ChunkQueue ofTable(
            String table, List<String> columns, long count, long size, BiFunction<Long, Long, RowSource> rows) {
        BulkLoad.Destination destination = new BulkLoad.Destination(table, columns, false);
        return new ChunkQueue(
                "loading " + table,
                count,
                LongStream.iterate(0, first -> first < count, first -> first + size)
                        .mapToObj(first -> {
                            long end = Math.min(count, first + size);
                            return new Chunk(destination, end - first, rows.apply(first, end));
                        })
                        .iterator());
    }
}
