package io.dbdyno.internal.engine.mysql;

import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.OptionName;
import io.dbdyno.internal.engine.OptionValues;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.mariadb.Confinement;
import io.dbdyno.internal.engine.mariadb.Rewrite;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Rewrites the options of other versions, which this MySQL ignores or will not start with. */
public final class MysqlTranslation extends Rewrite {
    private static final String CAPACITY = "innodb_redo_log_capacity";
    private static final String FILE_SIZE = "innodb_log_file_size";
    private static final String FILES = "innodb_log_files_in_group";
    private static final BigDecimal STOCK_FILE_SIZE = BigDecimal.valueOf(48L << 20);
    private static final BigDecimal STOCK_FILES = BigDecimal.valueOf(2);

    /** MySQL's own ways to open a port, reach other files or keep our login out, beside those that MariaDB has too. */
    private static final Pattern OURS = Pattern.compile(
            "mysqlx\\w*|admin_\\w+|daemonize|initialize\\w*|validate_config"
                    + "|persisted_globals_load|innodb_directories|auto_generate_certs|(caching_sha2|sha256)_password_\\w*key\\w*");

    /** By the first version that lacks them. */
    private static final Map<String, List<String>> GONE = Map.of(
            "8.0", Confinement.words("""
                    query_cache_size query_cache_type query_cache_limit query_cache_min_res_unit innodb_file_format
                    innodb_file_format_max innodb_file_format_check innodb_large_prefix innodb_support_xa
                    innodb_checksums innodb_undo_logs innodb_locks_unsafe_for_binlog innodb_use_sys_malloc
                    innodb_additional_mem_pool_size log_warnings secure_auth sync_frm metadata_locks_cache_size
                    metadata_locks_hash_instances"""),
            "8.0.16", List.of("internal_tmp_disk_storage_engine"),
            "8.2", List.of("expire_logs_days"),
            "8.3", List.of("transaction_write_set_extraction", "host_cache", "character_set_client_handshake"),
            "8.4", List.of("default_authentication_plugin", "binlog_transaction_dependency_tracking", "ssl"),
            "9.0", List.of("mysql_native_password"),
            "9.3", List.of("innodb_undo_tablespaces"));

    private MysqlTranslation(ServerOptions options, String version) {
        super(options, version);
    }

    /** For a server of this version, such as 8.4.2. */
    public static FittedOptions apply(ServerOptions options, String version) {
        return new MysqlTranslation(options, version).translate();
    }

    private FittedOptions translate() {
        rename("tx_isolation", "transaction_isolation");
        rename("tx_read_only", "transaction_read_only");
        rename("innodb_stats_sample_pages", "innodb_stats_transient_sample_pages");
        if (from("8.0.30")) {
            toCapacity();
        } else {
            toFiles();
        }
        for (String name : names()) {
            String bare = OptionName.of(name).bare();
            if (OURS.matcher(bare).matches()) {
                remove(bare, Confinement.OWN, true);
            } else if (lacks(bare)) {
                remove(bare, "dropped, as MySQL " + version() + " does not have it", true);
            }
        }
        return fitted();
    }

    private boolean lacks(String name) {
        if (name.equals("innodb_spin_wait_pause_multiplier")) {
            return !from("8.0.16");
        }
        return isAmong(GONE, name);
    }

    /** As the server reckons it for as long as it takes the old options. */
    private void toCapacity() {
        if (value(CAPACITY).isPresent()) {
            List.of(FILE_SIZE, FILES).forEach(old -> remove(old, "dropped, as " + CAPACITY + " overrides it", true));
            return;
        }
        Optional<BigDecimal> size = number(FILE_SIZE);
        Optional<BigDecimal> files = number(FILES);
        // What is no number is left for the server to refuse.
        boolean readable = size.isPresent() == value(FILE_SIZE).isPresent()
                && files.isPresent() == value(FILES).isPresent();
        if (readable && (size.isPresent() || files.isPresent())) {
            BigDecimal each = size.orElse(STOCK_FILE_SIZE);
            BigDecimal count = files.orElse(STOCK_FILES);
            String total = OptionValues.size(each.multiply(count).toBigInteger());
            String outcome =
                    count + " files of " + OptionValues.size(each.toBigInteger()) + " become " + CAPACITY + "=" + total;
            List.of(FILE_SIZE, FILES).forEach(old -> remove(old, outcome, false));
            replace(CAPACITY, total);
        }
    }

    private void toFiles() {
        number(CAPACITY).ifPresent(capacity -> {
            String each = OptionValues.size(capacity.toBigInteger().shiftRight(1));
            List.of(FILE_SIZE, FILES).forEach(old -> remove(old, "dropped, as " + CAPACITY + " overrides it", true));
            remove(CAPACITY, "becomes 2 files of " + FILE_SIZE + "=" + each, false);
            replace(FILE_SIZE, each);
        });
    }

    private Optional<BigDecimal> number(String name) {
        return value(name).flatMap(OptionValues::number).filter(number -> number.signum() > 0);
    }
}
