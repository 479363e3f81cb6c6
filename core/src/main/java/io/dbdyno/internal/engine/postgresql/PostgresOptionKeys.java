package io.dbdyno.internal.engine.postgresql;

import static io.dbdyno.internal.engine.OptionKeys.option;
import static io.dbdyno.internal.engine.OptionKeys.size;

import io.dbdyno.internal.key.Aspect;
import io.dbdyno.internal.key.Key;

/** What PostgreSQL's options change, and how they scale. */
final class PostgresOptionKeys {
    static final Key<String> SHARED_BUFFERS =
            option("shared_buffers", Aspect.MEMORY).scales(size(32));

    static final Key<String> EFFECTIVE_CACHE_SIZE =
            option("effective_cache_size").scales(size(32));

    static final Key<String> MIN_WAL_SIZE = option("min_wal_size").scales(size(64));
    static final Key<String> MAX_WAL_SIZE = option("max_wal_size").scales(size(64));

    private PostgresOptionKeys() {}
}
