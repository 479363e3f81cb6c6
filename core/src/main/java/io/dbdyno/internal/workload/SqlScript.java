package io.dbdyno.internal.workload;

import io.dbdyno.internal.Resources;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The statements of a bundled {@code .sql} file. A statement ends where a line ends with the delimiter, which is
 * {@code ;} until a line such as {@code DELIMITER //} changes it, as in the command-line client. Lines that hold only
 * a {@code --} comment are dropped.
 */
public record SqlScript(List<String> statements) {
    private static final Pattern DELIMITER = Pattern.compile("DELIMITER\\s+(\\S+)", Pattern.CASE_INSENSITIVE);
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{([\\w-]+)}");

    public SqlScript {
        statements = List.copyOf(statements);
    }

    /** Reads a resource beside {@code owner}, such as {@code mariadb/tables.sql}. */
    public static SqlScript of(Class<?> owner, String resource) {
        return parse(Resources.text(owner, resource));
    }

    public static SqlScript parse(String text) {
        List<String> statements = new ArrayList<>();
        StringBuilder open = new StringBuilder();
        String delimiter = ";";
        for (String line : text.lines().map(String::stripTrailing).toList()) {
            if (line.isEmpty() || line.stripLeading().startsWith("--")) {
                continue;
            }
            Matcher change = DELIMITER.matcher(line);
            if (open.isEmpty() && change.matches()) {
                delimiter = change.group(1);
            } else if (line.endsWith(delimiter)) {
                open.append(line, 0, line.length() - delimiter.length());
                statements.add(open.toString().strip());
                open.setLength(0);
            } else {
                open.append(line).append('\n');
            }
        }
        statements.add(open.toString().strip());
        statements.removeIf(String::isEmpty);
        return new SqlScript(statements);
    }

    /** Replaces every <code>${name}</code>. The values are SQL, put in as they are: quote any text first. */
    public SqlScript with(Map<String, String> values) {
        return new SqlScript(statements.stream()
                .map(sql -> PLACEHOLDER.matcher(sql).replaceAll(found -> {
                    String value = values.get(found.group(1));
                    if (value == null) {
                        throw new IllegalArgumentException("no value for " + found.group());
                    }
                    return Matcher.quoteReplacement(value);
                }))
                .toList());
    }

    /** The statement of a script that has just one. */
    public String single() {
        if (statements.size() != 1) {
            throw new IllegalStateException("expected one statement, found " + statements.size());
        }
        return statements.get(0);
    }

    /** Runs the statements in order, up to the first that fails. */
    public void run(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            for (String sql : statements) {
                statement.execute(sql);
            }
        }
    }

    /** Text as an SQL literal. A backslash is refused, since its meaning depends on the session's SQL mode. */
    public static String literal(String text) {
        if (text.indexOf('\\') >= 0) {
            throw new IllegalArgumentException("a backslash in " + text);
        }
        return "'" + text.replace("'", "''") + "'";
    }
}
