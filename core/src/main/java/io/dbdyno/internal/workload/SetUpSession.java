package io.dbdyno.internal.workload;

import static java.util.stream.Collectors.joining;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.engine.Engine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Watches the connection of a list of set-up statements, and refuses settings that are meant for the users and would end with it. */
public final class SetUpSession {
    /** Settings that serve a load, as in a dump. They pass unless no statement follows them. */
    private static final Pattern FOR_LOADING = Pattern.compile(
            "(foreign_key|unique)_checks|sql_(mode|notes|log_bin)|note_verbosity|(character_set|collation)_\\w+|time_?zone|default_storage_engine"
                    + "|max_heap_table_size|max_recursive_iterations|cte_max_recursion_depth|\\w*maintenance_work\\w+|search_path|role"
                    + "|client_\\w+|standard_conforming_strings|check_function_bodies|xmloption|row_security|default_table\\w+"
                    + "|(statement|transaction|idle_\\w+)_timeout|default_statistics_target|session_replication_role");

    /** What dbdyno sets between the statements, and what follows the database. */
    private static final Pattern NOT_THE_SET_UPS =
            Pattern.compile("lock_(wait_)?timeout|information_schema_stats_expiry|\\w+_database");

    private final Engine engine;
    private final Connection connection;
    private final Map<String, String> first;
    private Map<String, String> beforeLast;
    private int left;

    public SetUpSession(Engine engine, Connection connection, int statements) throws SQLException {
        this.engine = engine;
        this.connection = connection;
        this.first = engine.sessionSettings().read(connection);
        this.beforeLast = first;
        this.left = statements;
    }

    /** To be called after each statement. */
    public void ran() throws SQLException {
        left--;
        if (left == 1) {
            beforeLast = engine.sessionSettings().read(connection);
        } else if (left == 0) {
            refuseLeftovers(engine.sessionSettings().read(connection));
        }
    }

    private void refuseLeftovers(Map<String, String> last) {
        List<String> lost = last.keySet().stream()
                .map(name -> name.toLowerCase(Locale.ROOT))
                .filter(name -> !Objects.equals(last.get(name), first.get(name))
                        && !NOT_THE_SET_UPS.matcher(name).matches())
                .filter(name ->
                        !FOR_LOADING.matcher(name).matches() || !Objects.equals(last.get(name), beforeLast.get(name)))
                .toList();
        if (!lost.isEmpty()) {
            throw new BadInputException("The set-up leaves " + String.join(", ", lost)
                    + " changed, but the users run on other connections.\nFor the users, give "
                    + lost.stream()
                            .map(name -> "--set server." + name + "=VALUE")
                            .collect(joining(" "))
                    + " to a managed server, or put the setting in the URL of your own. For the set-up alone, end it with SET "
                    + lost.get(0) + " = DEFAULT.");
        }
    }
}
