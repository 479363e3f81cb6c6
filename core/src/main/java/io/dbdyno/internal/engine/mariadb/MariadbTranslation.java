package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.OptionName;
import io.dbdyno.internal.engine.OptionValues;
import io.dbdyno.internal.engine.ServerOptions;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Rewrites the options of older versions, which a newer server ignores in silence or will not start with. */
public final class MariadbTranslation extends Rewrite {
    private static final String REDO = "innodb_log_file_size";
    private static final String REDO_FILES = "innodb_log_files_in_group";

    /** By the first version in which they do nothing. */
    private static final Map<String, List<String>> GONE = Map.of(
            "10.3", Confinement.words("""
                    innodb_file_format innodb_file_format_max innodb_file_format_check innodb_large_prefix
                    innodb_support_xa innodb_use_mtflush innodb_mtflush_threads innodb_additional_mem_pool_size
                    innodb_use_sys_malloc default_authentication_plugin"""),
            "10.5", Confinement.words("""
                    innodb_log_files_in_group innodb_buffer_pool_instances innodb_page_cleaners innodb_checksums
                    innodb_log_checksums innodb_undo_logs innodb_locks_unsafe_for_binlog"""),
            "10.5.5", Confinement.words("""
                    innodb_thread_concurrency innodb_concurrency_tickets innodb_commit_concurrency
                    innodb_thread_sleep_delay innodb_adaptive_max_sleep_delay"""),
            "10.6", List.of("innodb_sync_array_size", "innodb_lock_schedule_algorithm"),
            "11.0", List.of("innodb_change_buffering", "innodb_change_buffer_max_size"));

    private MariadbTranslation(ServerOptions options, String version) {
        super(options, version);
    }

    /** For a server of this version, such as 10.11.6. */
    public static FittedOptions apply(ServerOptions options, String version) {
        return new MariadbTranslation(options, version).translate();
    }

    private FittedOptions translate() {
        rename("tx_isolation", "transaction_isolation");
        rename("tx_read_only", "transaction_read_only");
        if (from("10.5")) {
            rename("innodb_stats_sample_pages", "innodb_stats_transient_sample_pages");
            redo();
        }
        String checksum = "innodb_checksum_algorithm";
        if (from("10.6")
                && value(checksum)
                        .filter(value -> value.matches("(?i)(strict_)?(none|innodb)"))
                        .isPresent()) {
            remove(
                    checksum,
                    "dropped, as MariaDB " + version() + " always checks pages, by default with full_crc32",
                    true);
        }
        for (String name : names()) {
            String bare = OptionName.of(name).bare();
            if (isGone(bare)) {
                remove(bare, "dropped, with no effect in MariaDB " + version(), true);
            }
        }
        return fitted();
    }

    private boolean isGone(String name) {
        if (name.equals("innodb_buffer_pool_chunk_size")) {
            return from("11.8") || (from("11.4.6") && !from("11.5")) || (from("10.11.12") && !from("11.0"));
        }
        return isAmong(GONE, name);
    }

    /** The redo log is one file now, so it gets the size of all of them. */
    private void redo() {
        // MySQL's name. With loose- it is meant for MySQL alone.
        String capacity = "innodb_redo_log_capacity";
        if (names().stream().anyMatch(name -> OptionName.of(name).full().equals(capacity))) {
            remove(REDO, "dropped, as " + capacity + " overrides it", true);
            rename(capacity, REDO);
            return;
        }
        Optional<BigDecimal> files =
                value(REDO_FILES).flatMap(OptionValues::number).filter(n -> n.signum() > 0);
        Optional<BigDecimal> size = value(REDO).flatMap(OptionValues::number);
        if (files.isPresent() && size.isPresent()) {
            String total = OptionValues.size(files.get().multiply(size.get()).toBigInteger());
            remove(
                    REDO_FILES,
                    files.get() + " files of " + value(REDO).orElseThrow() + " become " + REDO + "=" + total,
                    false);
            replace(REDO, total);
        }
    }
}
