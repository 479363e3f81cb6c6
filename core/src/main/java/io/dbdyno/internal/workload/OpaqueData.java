package io.dbdyno.internal.workload;

import io.dbdyno.internal.engine.Engine;
import io.dbdyno.internal.engine.ServerDatabase;
import java.sql.Connection;
import java.util.List;
import java.util.Map;

/** Data whose objects are not known, so that it has no size, tables or procedures to speak of. */
public interface OpaqueData extends DataSet {
    @Override
    default Map<String, String> size() {
        return Map.of();
    }

    @Override
    default Map<String, String> layout() {
        return Map.of();
    }

    @Override
    default long estimatedBytes() {
        return 0;
    }

    @Override
    default List<Table> tables(Engine engine) {
        return List.of();
    }

    @Override
    default List<String> routines(Engine engine) {
        return List.of();
    }

    @Override
    default void create(ServerDatabase database, Connection connection, String comment) {}

    @Override
    default List<String> problems(ServerDatabase database, Connection connection) {
        return List.of();
    }
}
