package io.dbdyno.internal.target.jdbc;

import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.target.PinningKeys;
import io.dbdyno.internal.trial.Site;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** The keys of the {@code jdbc} target. */
public final class JdbcKeys {
    public static final Key<String> URL =
            Key.text("target.url", "the database, as jdbc:mariadb://HOST:3306/DATABASE, or with mysql or postgresql");
    public static final Key<String> USER = Key.text("target.user", "the account to log in as");
    public static final Key<String> PASSWORD_ENV = Key.text(
                    "target.password-env", "the environment variable that holds the password")
            .orElse("BENCH_DB_PASSWORD");
    public static final Key<Path> PASSWORD_FILE =
            Key.path("target.password-file", "a file whose first line is the password");
    public static final Key<Boolean> RELOAD = Key.flag("target.reload", "load dbdyno's own data afresh for every trial")
            .orElse(false);

    public static final Key<Boolean> CHANGE_UNMARKED = Key.flag(
            "target.change-unmarked",
            "let a bundled workload write to tables that dbdyno did not create, without asking");
    public static final Key<String> CLIENT =
            Key.text("target.client", "where the load generator runs: an SSH destination, or ec2");

    public static final Key<Duration> PATIENCE = Key.duration(
            "target.patience", "the longest wait for a server that went away during the run; by default 5m");

    static final List<Key<?>> ALL = List.of(
            URL,
            CLIENT,
            USER,
            PASSWORD_ENV,
            PASSWORD_FILE,
            RELOAD,
            CHANGE_UNMARKED,
            PATIENCE,
            Site.SEVERAL_SERVERS,
            PinningKeys.CLIENT_CPUS);

    private JdbcKeys() {}
}
