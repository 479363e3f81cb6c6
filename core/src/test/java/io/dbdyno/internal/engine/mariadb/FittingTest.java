package io.dbdyno.internal.engine.mariadb;

import static org.assertj.core.api.Assertions.assertThat;

import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.ServerOptions;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FittingTest {
    @ParameterizedTest
    @CsvSource({
        "datadir,x",
        "loose-datadir,x",
        "DataDir,x",
        "datad,x",
        "a.datadir,x",
        "plugin-innodb-data-home-dir,x",
        "port,3306",
        "bind-address,0.0.0.0",
        "socket,s",
        "skip_networking,1",
        "skip-grant-tables,1",
        "init_file,x.sql",
        "wsrep_on,1",
        "enable-wsrep,1",
        "relay-log,r",
        "replicate_do_db,d",
        "general_log_file,../../x",
        "innodb_data_file_path,a:12M;/dev/b:1G",
        "file_key_management_filekey,word"
    })
    void whatWouldMoveOpenOrConnectTheServerIsLeftOut(String name, String value) {
        FittedOptions fitted = Confinement.apply(ServerOptions.NONE.with(name, value));
        assertThat(fitted.options()).isEqualTo(ServerOptions.NONE);
        assertThat(fitted.notices()).singleElement().asString().contains(name, "left out");
    }

    @Test
    void aBinaryLogLosesItsPathAndStaysOn() {
        assertThat(Confinement.apply(ServerOptions.NONE.with("log-bin", "/var/log/bin"))
                        .options())
                .isEqualTo(ServerOptions.NONE.with("log-bin", "ON"));
    }

    @ParameterizedTest
    @CsvSource({
        "innodb_change_buffering,none,10.11.6,true", "innodb_change_buffering,none,11.4.5,false",
        "innodb_checksum_algorithm,none,10.5.20,true", "innodb_checksum_algorithm,none,10.6.1,false",
        "innodb_checksum_algorithm,crc32,11.4.5,true", "innodb_log_files_in_group,2,10.4.30,true",
        "innodb_buffer_pool_chunk_size,1G,11.4.5,true", "innodb_buffer_pool_chunk_size,1G,10.11.12,false"
    })
    void anOptionIsDroppedOnlyFromTheVersionThatLostIt(String name, String value, String version, boolean kept) {
        assertThat(MariadbTranslation.apply(ServerOptions.NONE.with(name, value), version)
                        .options()
                        .values()
                        .containsKey(name))
                .isEqualTo(kept);
    }

    @Test
    void theRedoLogGetsTheSizeOfAllItsFiles() {
        ServerOptions old =
                ServerOptions.NONE.with("innodb-log-files-in-group", "8").with("innodb_log_file_size", "1024M");
        assertThat(MariadbTranslation.apply(old, "11.4.5").options())
                .isEqualTo(ServerOptions.NONE.with("innodb_log_file_size", "8G"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            innodb_buffer_pool_size | 100M | innodb_buffer_pool_size | 109051904 | true
            innodb_buffer_pool_size | 1G | innodb_buffer_pool_size | 134217728 | false
            max_connections | 1000 | max_connections | 990 | false
            skip_log_bin | '' | log_bin | ON | false
            log_bin | binlog | log_bin | ON | true
            skip_name_resolve | '' | skip_name_resolve | OFF | false
            autocommit | true | autocommit | OFF | false
            sql_mode | '' | sql_mode | ANSI_QUOTES | false
            sql_mode | b,a | sql_mode | A,B | true
            sql_mode | a | sql_mode | A,B | false
            optimizer_switch | mrr=on | optimizer_switch | a=on,mrr=off | false
            transaction_isolation | READ-COMMITTED | tx_isolation | REPEATABLE-READ | false
            innodb_page_cleaners | 4 | other | 4 | false
            plugin_load_add | x | other | 4 | true
            """)
    void anOptionIsInEffectWhenItsVariableAgrees(
            String name, String value, String variable, String actual, boolean holds) {
        assertThat(new MariadbInspection()
                        .ignored(ServerOptions.NONE.with(name, value), Map.of(variable, actual), Optional.empty())
                        .isEmpty())
                .isEqualTo(holds);
    }
}
