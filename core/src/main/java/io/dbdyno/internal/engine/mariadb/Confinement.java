package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.internal.engine.FittedOptions;
import io.dbdyno.internal.engine.OptionName;
import io.dbdyno.internal.engine.SecretOptions;
import io.dbdyno.internal.engine.ServerOptions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Leaves out the options by which a managed server could open the user's data, let others in or join a cluster. */
public final class Confinement {
    public static final String OWN = "left out, as a managed server has its own paths, ports and accounts";
    private static final String ALONE =
            "left out, as a managed server joins no replication, cluster or outside service";

    private static final List<String> OURS = words("""
            basedir datadir tmpdir chroot user port extra_port socket bind_address networking pid_file log_error
            log_basename log_bin_index init_file grant_tables bootstrap help version defaults_file defaults_extra_file
            defaults_group_suffix no_defaults print_defaults innodb_data_home_dir innodb_log_group_home_dir
            innodb_undo_directory innodb_tmpdir aria_log_dir_path lc_messages_dir character_sets_dir language
            require_secure_transport proxy_protocol_networks password ssl_ca ssl_capath ssl_cert ssl_key ssl_crl
            ssl_crlpath rocksdb_datadir rocksdb_wal_dir""");
    /** Beginnings of names. */
    private static final List<String> JOINING = words("""
            wsrep galera replica slave_ master_ relay_log report_ rpl_ gtid_ server_id init_slave init_rpl_role
            log_slave_updates sync_master_info sync_relay_log binlog_do_db binlog_ignore_db group_replication feedback
            hashicorp_key_management aws_key_management s3_""");
    /** Options in their own right, though they also begin one of the above. */
    private static final Set<String> WHOLE = Set.of("aria", "innodb", "log_bin", "ssl", "rocksdb");

    /** They are no output of the server's, so their values may be paths or look like one. */
    private static final Pattern ONLY_READ =
            Pattern.compile("plugin_dir|ft_\\w+|init_connect|file_key_management_\\w+");

    private static final Pattern LEAVES_THE_FOLDER =
            Pattern.compile("(^|;)\\s*([/\\\\~]|[A-Za-z]:[/\\\\])|\\.\\.([/\\\\]|$)");

    private Confinement() {}

    public static FittedOptions apply(ServerOptions options) {
        Map<String, List<String>> kept = new LinkedHashMap<>();
        List<FittedOptions.Change> changes = new ArrayList<>();
        options.values().forEach((name, values) -> {
            Optional<String> reason = reason(name, values);
            if (reason.isEmpty()) {
                kept.put(name, values);
            } else if (OptionName.of(name).full().matches("(loose_)?log_bin")) {
                // Without the binary log, the server would be faster than the user's.
                kept.put(name, List.of("ON"));
                changes.add(new FittedOptions.Change(
                        name, "its path is left out, and the log is kept in the server's own folder", true));
            } else {
                changes.add(new FittedOptions.Change(name, reason.get(), true));
            }
        });
        return new FittedOptions(new ServerOptions(kept), changes);
    }

    private static Optional<String> reason(String name, List<String> values) {
        String bare = OptionName.of(name).bare();
        // The server also takes a name after "cache." or "plugin_", and any unambiguous beginning of one.
        String core =
                OptionName.of(bare.substring(bare.lastIndexOf('.') + 1)).bare().replaceFirst("^plugin_", "");
        if (!WHOLE.contains(core)) {
            if (OURS.stream().anyMatch(ours -> ours.startsWith(core))) {
                return Optional.of(OWN);
            }
            if (core.matches("(super_)?read_only")
                    && !values.stream().allMatch(value -> value.matches("(?i)0|off|false"))) {
                return Optional.of("left out, as a managed server is no replica and has to be loaded");
            }
            if (JOINING.stream().anyMatch(start -> start.startsWith(core) || core.startsWith(start))) {
                return Optional.of(ALONE);
            }
        }
        if (values.stream().anyMatch(value -> SecretOptions.mask(name, value).equals(SecretOptions.MASK))) {
            return Optional.of(
                    "left out, as a secret is written to no file (a key's password can be given as FILE:path)");
        }
        boolean leaves = !ONLY_READ.matcher(bare).matches()
                && values.stream()
                        .anyMatch(value -> LEAVES_THE_FOLDER.matcher(value).find());
        return leaves ? Optional.of(OWN) : Optional.empty();
    }

    public static List<String> words(String text) {
        return List.of(text.split("\\s+", -1));
    }
}
