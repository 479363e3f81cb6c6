package io.dbdyno.internal.engine.mariadb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MariadbUrlTest {
    @ParameterizedTest
    @CsvSource({
        "localhost/db, disable",
        "127.0.0.1:3307/db, disable",
        "[::1]:3307/db, disable",
        "db1/db?localSocket=/run/s.sock, disable",
        "db1/db, verify-full",
        "127.0.0.1.example.com/db, verify-full",
        "'localhost,db1/db', verify-full",
        "db1/db?SSLMODE=disable, disable",
        "localhost/db?sslMode=trust, trust"
    })
    void tlsIsRequiredBeyondThisMachineUnlessTheUrlSaysOtherwise(String address, String mode) {
        assertThat(MariadbUrl.parse("jdbc:mariadb://" + address).withDefaults().get("sslMode"))
                .isEqualTo(mode);
    }

    @ParameterizedTest
    @CsvSource({
        "db1/my-db, my-db on db1:3306",
        "[::1]:3307/db?user=u, db on [::1]:3307",
        "/db?localSocket=/run/s.sock, db on /run/s.sock"
    })
    void namesTheDatabaseAndItsServer(String address, String described) {
        assertThat(MariadbUrl.parse("jdbc:mariadb://" + address).describe()).isEqualTo(described);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdbc:mariadb://db1", "jdbc:mariadb://db1/?user=u", "jdbc:mariadb:db1/db"})
    void refusesAUrlWithoutHostAndDatabase(String url) {
        assertThatThrownBy(() -> MariadbUrl.parse(url))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("HOST:3306/DATABASE");
    }

    @ParameterizedTest
    @CsvSource({"localhost/db, true", "db1/db,", "db1/db?sslMode=disable,", "db1/db?allowPublicKeyRetrieval=true, true"
    })
    void aServersPublicKeyIsTakenOnTrustOnlyOnLoopback(String address, String allowed) {
        assertThat(MariadbUrl.parse("jdbc:mysql://" + address).withDefaults().get("allowPublicKeyRetrieval"))
                .isEqualTo(allowed);
    }
}
