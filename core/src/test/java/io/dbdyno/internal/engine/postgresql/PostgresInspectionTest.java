package io.dbdyno.internal.engine.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.ServerOptions;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PostgresInspectionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1G              | 1GB (131072)    | true
            1024MB          | 1GB (131072)    | true
            131072          | 1GB (131072)    | true
            1024            | 1GB (131072)    | false
            1023MB          | 1GB (131072)    | false
            1001kB          | 1000kB (125)    | true
            300             | 5min (300)      | true
            300s            | 5min (300)      | true
            5s              | 5min (300)      | false
            0ms             | 0               | true
            1.10            | 1.1             | true
            2               | 1               | false
            true            | on              | true
            0               | on              | false
            local           | off             | false
            Read Committed  | read committed  | true
            Etc/UTC         | UTC             | true
            Europe/Berlin   | UTC             | false
            """)
    void aValueHoldsHoweverItIsWritten(String asked, String shown, boolean holds) {
        assertThat(new PostgresInspection()
                        .ignored(
                                ServerOptions.NONE.with("Some-Name", asked),
                                Map.of("some_name", shown),
                                Optional.empty())
                        .isEmpty())
                .isEqualTo(holds);
    }

    @Test
    void aNameOrValueCannotAddALineToTheFile() {
        assertThatThrownBy(() -> PostgresOptions.validate(ServerOptions.NONE.with("a=1\nport", "1")))
                .isInstanceOf(BadInputException.class);
        assertThat(PostgresOptions.lines(ServerOptions.NONE.with("a", "'\nport=1")))
                .isEqualTo("a = '''\\nport=1'\n");
    }
}
