package io.dbdyno.internal.server.mariadb;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.server.ServerOptions;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Which of MariaDB's options a user may set, which shape the data, and how they are written. */
public final class MariaDbOptions {
    private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w.-]{0,127}");
    private static final Pattern PREFIXES = Pattern.compile("^(?:(?:loose|skip|disable|enable|maximum|autoset)_)+");
    /** They would move the server, open it to others, or make it something other than a server. */
    private static final List<String> OURS = List.of(
            "basedir",
            "datadir",
            "tmpdir",
            "chroot",
            "user",
            "port",
            "extra_port",
            "socket",
            "bind_address",
            "networking",
            "pid_file",
            "log_error",
            "log_basename",
            "init_file",
            "grant_tables",
            "bootstrap",
            "help",
            "version",
            "defaults_file",
            "defaults_extra_file",
            "defaults_group_suffix",
            "no_defaults",
            "print_defaults",
            "innodb_data_home_dir",
            "innodb_log_group_home_dir",
            "innodb_undo_directory",
            "innodb_tmpdir",
            "aria_log_dir_path");
    /** They are no output of the server's, so their values may be paths or look like one. */
    private static final Pattern ONLY_READ = Pattern.compile(
            "plugin_dir|ssl_\\w+|lc_messages_dir|character_sets_dir|ft_\\w+|init_connect|secure_file_priv|file_key_management_\\w+");

    private static final Pattern LEAVES_THE_FOLDER =
            Pattern.compile("(^|;)\\s*([/\\\\~]|[A-Za-z]:[/\\\\])|\\.\\.[/\\\\]");
    private static final Pattern SHAPING = Pattern.compile(
            "innodb_(page_size|file_per_table|default_row_format|data_file_path|undo_tablespaces|checksum_algorithm"
                    + "|fill_factor|strict_mode|compression_\\w+|encrypt\\w+|default_encryption_key_id|stats_\\w+)"
                    + "|character_set\\w+|collation_server|lower_case_table_names|sql_mode|old_mode|use_stat_tables|histogram_\\w+"
                    + "|(default|enforce)_storage_engine|auto_increment_\\w+|default_time_zone|explicit_defaults_for_timestamp"
                    + "|plugin_\\w+|file_key_management\\w*|aria_(block_size|encrypt_tables|page_checksum)|myisam_block_size|rocksdb\\w*");
    /** The server reads 4,096 bytes of a line, and would take the rest for another option. */
    private static final int LONGEST_LINE = 4000;

    private MariaDbOptions() {}

    /** Refuses options that a managed server cannot be given. */
    public static void validate(ServerOptions options) {
        options.values().forEach((name, values) -> values.forEach(value -> validate(name, value)));
    }

    static boolean shapesData(String name) {
        return SHAPING.matcher(bare(name)).matches();
    }

    /** The name in lower case with underscores, without prefixes such as {@code loose-} and {@code skip-}. */
    static String bare(String name) {
        return PREFIXES.matcher(name.toLowerCase(Locale.ROOT).replace('-', '_')).replaceFirst("");
    }

    /** The last value of an option such as {@code 512M}, in bytes, if there is one that the server would read. */
    static OptionalLong size(ServerOptions options, String name) {
        OptionalLong bytes = OptionalLong.empty();
        for (List<String> values :
                options.only(other -> bare(other).equals(name)).values().values()) {
            for (String value : values) {
                Matcher size = Pattern.compile("(\\d{1,15})([KMGT]?)").matcher(value.toUpperCase(Locale.ROOT));
                if (size.matches()) {
                    int power = size.group(2).isEmpty() ? 0 : "KMGT".indexOf(size.group(2)) + 1;
                    bytes = OptionalLong.of(
                            (long) Math.min(1e18, Math.scalb(Double.parseDouble(size.group(1)), 10 * power)));
                }
            }
        }
        return bytes;
    }

    /** Lines of an option file. */
    static String lines(ServerOptions options) {
        StringBuilder text = new StringBuilder();
        options.values()
                .forEach((name, values) ->
                        values.forEach(value -> text.append(line(name, value)).append('\n')));
        return text.toString();
    }

    private static String line(String name, String value) {
        // Its value is a file name, so "OFF" would turn the binary log on.
        if (name.matches("(?i)(loose[-_])?log[-_]bin") && value.matches("(?i)on|true|1|off|false|0|")) {
            return value.matches("(?i)off|false|0") ? "skip_log_bin" : "log_bin";
        }
        if (name.matches("(?i)(loose[-_])?(skip|disable)[-_].*") && value.matches("(?i)on|true|1|")) {
            return name;
        }
        if (name.matches("(?i)(loose[-_])?(skip|disable)[-_].*") && value.matches("(?i)off|false")) {
            return name + "=0";
        }
        return name + "=\""
                + value.replace("\\", "\\\\")
                        .replace("\"", "\\\"")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r") + "\"";
    }

    private static void validate(String name, String value) {
        if (!NAME.matcher(name).matches()) {
            throw new BadInputException(
                    "'" + name
                            + "' is not the name of a server option.\nWrite it as in my.cnf, such as server.innodb_buffer_pool_size.");
        }
        String bare = bare(name);
        // The server also takes any unambiguous beginning of a name.
        if (bare.startsWith("wsrep")
                || OURS.stream()
                        .anyMatch(ours -> ours.startsWith(bare) && !bare.equals("aria") && !bare.equals("innodb"))) {
            throw new BadInputException("server." + name
                    + " cannot be set: a managed server's paths, ports and accounts are its own, and it joins no cluster."
                    + "\nRemove it. BENCH_CACHE_DIR chooses the disk, and --url runs on a server that you manage.");
        }
        if (!ONLY_READ.matcher(bare).matches()
                && LEAVES_THE_FOLDER.matcher(value).find()) {
            throw new BadInputException("server." + name
                    + " names a path outside the server's own folder.\nGive a plain file name, or remove it.");
        }
        if (value.indexOf('\0') >= 0 || line(name, value).getBytes(UTF_8).length > LONGEST_LINE) {
            throw new BadInputException("The value of server." + name
                    + " does not fit in an option file.\nKeep it under " + LONGEST_LINE + " bytes, with no NUL.");
        }
    }
}
