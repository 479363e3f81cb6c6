package io.dbdyno.internal.engine.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.engine.ServerOptions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataShareTest {
    private static final long GIGABYTE = 1L << 30;

    @ParameterizedTest
    @CsvSource({
        "innodb_buffer_pool_size,50%,2048M",
        "loose-innodb-buffer-pool-size,12.5 %,512M",
        "shared_buffers,125%,5120M",
        "innodb_buffer_pool_size,0%,16M",
        "innodb_buffer_pool_size,3G,3G",
        "replicate_wild_do_table,50%,50%"
    })
    void aShareOfFourGigabytes(String name, String given, String expected) {
        assertThat(DataShare.resolve(ServerOptions.NONE.with(name, given), 4 * GIGABYTE)
                        .values())
                .containsExactly(Map.entry(name, List.of(expected)));
    }

    @Test
    void onlyABufferPoolBelowTheDataMeansToReadFromDisk() {
        assertThat(DataShare.holdsPart(ServerOptions.NONE.with("shared_buffers", "99%")))
                .isTrue();
        assertThat(DataShare.holdsPart(ServerOptions.NONE.with("shared_buffers", "100%")))
                .isFalse();
        assertThat(DataShare.holdsPart(ServerOptions.NONE.with("innodb_log_file_size", "10%")))
                .isFalse();
    }
}
