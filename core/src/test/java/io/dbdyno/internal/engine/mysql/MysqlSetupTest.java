package io.dbdyno.internal.engine.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerOptions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MysqlSetupTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            9.6.0  | innodb_log_file_size=1G                               | innodb_redo_log_capacity=2G
            8.0.30 | innodb-log-file-size=1G innodb_log_files_in_group=3   | innodb_redo_log_capacity=3G
            8.4.2  | innodb_log_file_size=1G innodb_redo_log_capacity=5G   | innodb_redo_log_capacity=5G
            8.0.29 | innodb_redo_log_capacity=4G                           | innodb_log_file_size=2G
            8.0.29 | innodb_log_file_size=1G                               | innodb_log_file_size=1G
            9.6.0  | innodb_log_file_size=big                              | innodb_log_file_size=big
            8.0.15 | innodb_spin_wait_pause_multiplier=5                   | ''
            8.0.16 | innodb_spin_wait_pause_multiplier=5                   | innodb_spin_wait_pause_multiplier=5
            8.0.33 | default_authentication_plugin=x query_cache_type=0    | default_authentication_plugin=x
            8.4.2  | default_authentication_plugin=x tx_isolation=y        | transaction_isolation=y
            9.6.0  | mysqlx=ON admin_address=0.0.0.0 datadir=x port=1      | ''
            """)
    void optionsAreFittedToTheVersion(String version, String asked, String given) {
        FittedOptions fitted = new MysqlSetup(version).fit(options(asked));

        assertThat(fitted.options()).isEqualTo(options(given));
        assertThat(fitted.notices().isEmpty()).isEqualTo(asked.equals(given));
    }

    @ParameterizedTest
    @CsvSource({"'', true", "log_bin=ON, false", "sync_binlog=1, false"})
    void theBinaryLogIsOffUnlessTheOptionsExpectIt(String asked, boolean off) {
        String file = new MysqlSetup("9.6.0").optionFile(ServerOptions.NONE, options(asked), 1, name -> true);

        assertThat(file.contains("skip_log_bin")).isEqualTo(off);
    }

    @ParameterizedTest
    @CsvSource({
        "'', innodb_log_file_size=64M",
        "innodb-log-file-size=1G, innodb-log-file-size=1G",
        "innodb_redo_log_capacity=1G, innodb_redo_log_capacity=1G"
    })
    void aStartedDatabaseHasASmallLogUnlessItsOptionsSizeIt(String asked, String given) {
        assertThat(new MysqlSetup("8.0.29").forIdling(options(asked))).isEqualTo(options(given));
    }

    @Test
    void aFailureIsGivenWithoutTheLogsPrefixes() {
        assertThat(new MysqlSetup("9.6.0")
                        .causes(List.of(
                                "2026-01-05T09:38:33.257520Z 0 [System] [MY-015015] [Server] MySQL Server - start.",
                                "2026-01-05T09:38:35.257520Z 0 [ERROR] [MY-000067] [Server] unknown variable 'a=1'.",
                                "2026-01-05T09:38:35.257529Z 0 [ERROR] [MY-010119] [Server] Aborting")))
                .containsExactly("unknown variable 'a=1'.");
    }

    private static ServerOptions options(String text) {
        ServerOptions options = ServerOptions.NONE;
        for (String option : text.isEmpty() ? List.<String>of() : List.of(text.split(" ", -1))) {
            String[] pair = option.split("=", 2);
            options = options.with(pair[0], pair[1]);
        }
        return options;
    }
}
