package io.dbdyno.internal.engine.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:postgresql://localhost:32768/test?loggerLevel=OFF | test on localhost:32768 | disable
            jdbc:postgresql:bench                                  | bench on localhost:5432 | disable
            jdbc:postgresql://[::1]/a%20b                          | a b on [::1]:5432       | disable
            jdbc:postgresql://db1/bench                            | bench on db1:5432       | verify-full
            jdbc:postgresql://db1/bench?sslMode=require            | bench on db1:5432       | require
            jdbc:postgresql:bench?localSocket=/run/s               | bench on /run/s         | disable
            """)
    void tlsIsVerifiedBeyondThisMachineUnlessTheUrlChooses(String url, String described, String mode) {
        assertThat(PostgresUrl.parse(url).describe()).isEqualTo(described);
        assertThat(PostgresUrl.parse(url).withDefaults()).containsEntry("sslmode", mode);
    }

    @ParameterizedTest
    @ValueSource(strings = {"//db1", "//db1/", "//db1:x/b", "//db1:70000/b", "//db1/a/b", "//db1/100%"})
    void aMalformedUrlIsRefused(String rest) {
        assertThatThrownBy(() -> PostgresUrl.parse("jdbc:postgresql:" + rest)).isInstanceOf(BadInputException.class);
    }
}
