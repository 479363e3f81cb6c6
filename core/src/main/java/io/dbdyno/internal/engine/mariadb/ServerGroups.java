package io.dbdyno.internal.engine.mariadb;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.ServerOptions;
import io.dbdyno.internal.engine.postgresql.PostgresConf;
import io.dbdyno.internal.engine.server.ServerKeys;
import io.dbdyno.internal.key.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of an option file that an engine's server reads. */
public enum ServerGroups {
    MARIADB("mysqld|mariadbd?", "mysqld", "server", "mariadb", "mariadbd", "client-server", "galera"),
    MYSQL("mysqld", "mysqld", "server"),
    /** Its file has no groups, so all lines are given one. */
    POSTGRESQL("(?!)", "postgresql");

    private static final Pattern ACCUMULATING =
            Pattern.compile("plugin_load_add|optimizer_(switch|trace)|performance_schema_instrument|ignore_db_dirs?"
                    + "|(replicate|binlog)_(wild_)?(do|ignore|rewrite)_(db|table)|innodb_monitor_(en|dis)able");

    private final Pattern versioned;
    private final Pattern always;

    ServerGroups(String versioned, String... always) {
        this.versioned = Pattern.compile("(?:" + versioned + ")-(\\d+\\.\\d+)");
        this.always = Pattern.compile(String.join("|", always));
    }

    public static ServerGroups of(String engine) {
        return Names.pick("engine", engine, List.of(values()), ServerGroups::engine);
    }

    /** The server that a file is taken to be for, unless the user names one. */
    public static ServerGroups usualFor(Path file, String text) {
        boolean grouped = text.lines().anyMatch(line -> line.strip().matches("\\[[\\w.-]++.*|!include.*"));
        return !grouped && (PostgresConf.recognises(file, text) || PostgresConf.mentioned(text)) ? POSTGRESQL : MARIADB;
    }

    public String engine() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The server's groups, of every version. The clients' groups are not kept. Refuses the file of another kind of server. */
    public OptionFile read(Path file, String text) {
        boolean postgres = usualFor(file, text) == POSTGRESQL;
        if (this == POSTGRESQL ? text.lines().anyMatch(line -> line.strip().startsWith("[")) : postgres) {
            throw new BadInputException(file + " is an option file of " + (postgres ? "PostgreSQL" : "MariaDB or MySQL")
                    + ", and the engine is " + engine()
                    + ".\nGive that engine's own file, or its settings as keys: --set server."
                    + engine() + ".NAME=VALUE.");
        }
        return this == POSTGRESQL
                ? OptionFile.postgresqlConf(file, text, engine())
                : OptionFile.myCnf(file, text, this::reads);
    }

    /** The error for a file in which the server finds nothing. */
    public BadInputException nothingIn(Path file) {
        return new BadInputException(file + " holds no server options for " + engine() + ".\n"
                + (this == POSTGRESQL ? "Remove the # before those that you want." : "Put them under [mysqld]."));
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
