package io.dbdyno.internal.options.mariadb;

import io.dbdyno.internal.options.OptionFile;
import io.dbdyno.internal.server.ServerKeys;
import io.dbdyno.internal.server.ServerOptions;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of an option file that a MariaDB server reads. */
public final class MariaDbFile {
    private static final Set<String> GROUPS =
            Set.of("mysqld", "server", "mariadb", "mariadbd", "client-server", "galera");
    private static final Pattern VERSIONED = Pattern.compile("(?:mysqld|mariadbd?)-(\\d+\\.\\d+)");
    private static final Pattern ACCUMULATING =
            Pattern.compile("plugin_load_add|optimizer_(switch|trace)|performance_schema_instrument|ignore_db_dirs?"
                    + "|(replicate|binlog)_(wild_)?(do|ignore|rewrite)_(db|table)|innodb_monitor_(en|dis)able");

    private MariaDbFile() {}

    /** The server's groups, of every version. The clients' groups are not kept. */
    public static OptionFile read(Path file) {
        return OptionFile.read(file, group -> GROUPS.contains(group) || isVersioned(group));
    }

    public static boolean isVersioned(String group) {
        return VERSIONED.matcher(group).matches();
    }

    /** What a server of this version, such as 10.11.6, takes from the file. */
    public static ServerOptions options(OptionFile file, Optional<String> version) {
        return file.options(
                group -> {
                    Matcher versioned = VERSIONED.matcher(group);
                    return !versioned.matches()
                            || version.filter(own -> ServerKeys.matches(versioned.group(1), own))
                                    .isPresent();
                },
                ACCUMULATING.asMatchPredicate());
    }
}
