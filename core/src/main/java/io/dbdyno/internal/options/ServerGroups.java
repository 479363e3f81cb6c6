package io.dbdyno.internal.options;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.server.ServerKeys;
import io.dbdyno.internal.server.ServerOptions;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The part of an option file that an engine's server reads. */
public enum ServerGroups {
    MARIADB("mysqld|mariadbd?", "mysqld", "server", "mariadb", "mariadbd", "client-server", "galera"),
    MYSQL("mysqld", "mysqld", "server");

    private static final Pattern ACCUMULATING =
            Pattern.compile("plugin_load_add|optimizer_(switch|trace)|performance_schema_instrument|ignore_db_dirs?"
                    + "|(replicate|binlog)_(wild_)?(do|ignore|rewrite)_(db|table)|innodb_monitor_(en|dis)able");

    private final Pattern versioned;
    private final Pattern always;

    ServerGroups(String versioned, String... always) {
        this.versioned = Pattern.compile("(?:" + versioned + ")-(\\d+\\.\\d+)");
        this.always = Pattern.compile(String.join("|", always));
    }

    /** Those of the engine that is to be given the file. */
    public static ServerGroups of(String engine, Path file) {
        return Stream.of(values())
                .filter(groups -> groups.engine().equals(engine))
                .findFirst()
                .orElseThrow(
                        () -> new BadInputException(file + " is an option file of MariaDB or MySQL, and the engine is "
                                + engine + ".\nGive that engine's settings as keys, such as --set server." + engine
                                + ".shared_buffers=1GB."));
    }

    public String engine() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The server's groups, of every version. The clients' groups are not kept. */
    public OptionFile read(Path file) {
        return OptionFile.read(file, this::reads);
    }

    /** Whether some version of the server reads the group. */
    public boolean reads(String group) {
        return always.matcher(group).matches() || versioned.matcher(group).matches();
    }

    /** The first option that only one version reads. */
    public Optional<OptionFile.Line> forOneVersion(OptionFile file) {
        return file.lines().stream()
                .filter(line -> versioned.matcher(line.group()).matches())
                .findFirst();
    }

    /** What a server of this version, such as 10.11.6, takes from the file. */
    public ServerOptions options(OptionFile file, Optional<String> version) {
        return file.options(
                group -> {
                    Matcher one = versioned.matcher(group);
                    return one.matches()
                            ? version.filter(own -> ServerKeys.matches(one.group(1), own))
                                    .isPresent()
                            : reads(group);
                },
                ACCUMULATING.asMatchPredicate());
    }
}
