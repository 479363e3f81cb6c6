package io.dbdyno.internal.engine;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A setting that a server may hand to new sessions, and that would stop a benchmark or falsify it.
 *
 * @param unfit tells such a value
 * @param instead the SQL for the value that our sessions then get
 * @param told false if the change cannot show in any figure
 */
public record SessionRule(String name, Predicate<String> unfit, String instead, boolean told) {
    /** A server reads a flag or a timeout of 0 as off. */
    public static SessionRule off(String name) {
        return new SessionRule(name, value -> !value.matches("0(\\.0*)?|OFF"), "0", true);
    }

    public static SessionRule atLeast(String name, long least) {
        return new SessionRule(name, value -> Double.parseDouble(value) < least, Long.toString(least), true);
    }

    public SessionRule quietly() {
        return new SessionRule(name, unfit, instead, false);
    }

    /**
     * Changes the unfit settings, with no statement at all on an ordinary server.
     *
     * @param values the session's, in the order of the rules; empty where the server has no such setting
     * @param chosen text in which the user has set some of them, which are left alone
     * @return the server's values of those that were changed and are worth telling
     */
    public static Map<String, String> apply(
            List<SessionRule> rules, List<String> values, String chosen, Connection connection) throws SQLException {
        Map<String, String> changed = new TreeMap<>();
        for (int at = 0; at < rules.size(); at++) {
            SessionRule rule = rules.get(at);
            String value = values.get(at);
            if (!value.isEmpty()
                    && rule.unfit.test(value)
                    && !chosen.matches("(?is)(.*\\W)?" + rule.name + "\\s*=.*")) {
                Queries.execute(connection, "SET SESSION " + rule.name + " = " + rule.instead);
                if (rule.told) {
                    changed.put(rule.name, value);
                }
            }
        }
        return changed;
    }
}
