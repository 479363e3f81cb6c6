package io.dbdyno.workloads.internal.tprocc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.key.Settings;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TproccOptionsTest {
    @Test
    void aStorageEngineMustBeAName() {
        assertThatThrownBy(() -> TproccOptions.STORAGE_ENGINE.parse("innodb; DROP TABLE t"))
                .hasMessageContaining("the name of a storage engine");
        assertThat(TproccOptions.STORAGE_ENGINE.parse("InnoDB")).isEqualTo("innodb");
    }

    @Test
    void orderLineGetsAPartitionForEveryHundredWarehousesFromTwoHundredUp() {
        Settings partitioned = Settings.EMPTY.with(TproccOptions.PARTITION, true);
        assertThat(Stream.of(199, 200, 299, 2000)
                        .map(size -> TproccOptions.of(partitioned.with(TproccOptions.WAREHOUSES, size))
                                .partitions()))
                .containsExactly(0, 2, 2, 20);
    }

    @Test
    void aHistoryKeyThatWouldOverflowIsRefused() {
        Settings settings = Settings.EMPTY.with(TproccOptions.HISTORY_KEY, true).with(TproccOptions.WAREHOUSES, 80_000);
        assertThatThrownBy(() -> TproccOptions.of(settings))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("workload.history-key=false");
    }
}
