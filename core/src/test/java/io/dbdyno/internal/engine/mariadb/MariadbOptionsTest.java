package io.dbdyno.internal.engine.mariadb;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.ServerOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MariadbOptionsTest {
    @ParameterizedTest
    @CsvSource({"!include,x", "a=b,c", "'a b',c"})
    void aNameThatIsNoOptionIsRefused(String name, String value) {
        assertThatThrownBy(() -> MariadbOptions.validate(ServerOptions.NONE.with(name, value)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(name);
    }

    @ParameterizedTest
    @CsvSource({
        "innodb_buffer_pool_size,2G", "log_bin,binlog", "skip-name-resolve,1", "default_time_zone,Europe/Paris",
        "plugin_dir,/opt/plugins", "userstat,1", "port_open_timeout,3", "innodb_data_file_path,ibdata1:12M:autoextend"
    })
    void ordinaryOptionsAreTaken(String name, String value) {
        ServerOptions options = ServerOptions.NONE.with(name, value);
        MariadbOptions.validate(options);
        assertThat(Confinement.apply(options).options()).isEqualTo(options);
    }

    @Test
    void aValueThatTheServerWouldSplitIsRefused() {
        assertThatThrownBy(() -> MariadbOptions.validate(ServerOptions.NONE.with("init_connect", "x".repeat(5000))))
                .hasMessageContaining("does not fit");
    }

    @Test
    void switchesAreWrittenAsTheServerReadsThem() {
        assertThat(MariadbOptions.lines(ServerOptions.NONE
                        .with("log-bin", "false")
                        .with("skip-ssl", "true")
                        .with("sql_mode", "")))
                .isEqualTo("skip_log_bin\nskip-ssl\nsql_mode=\"\"\n");
    }

    @Test
    void pageSizeShapesTheDataAndPoolSizeDoesNot() {
        assertThat(MariadbOptions.shapesData("loose-innodb-page-size")).isTrue();
        assertThat(MariadbOptions.shapesData("character_set_server")).isTrue();
        assertThat(MariadbOptions.shapesData("innodb_buffer_pool_size")).isFalse();
    }

    @Test
    void sizesAreInPowersOf1024AndTheLastWins() {
        ServerOptions options =
                ServerOptions.NONE.with("innodb_log_file_size", "1M").with("innodb-log-file-size", "2g");
        assertThat(MariadbOptions.size(options, "innodb_log_file_size")).hasValue(2_147_483_648L);
    }
}
