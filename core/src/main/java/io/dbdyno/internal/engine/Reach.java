package io.dbdyno.internal.engine;

import io.dbdyno.internal.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The tables that some SQL could get at: those whose names stand anywhere in it, or in the routines and triggers that it
 * names. It errs towards too many, and understands no statement.
 *
 * @param tables the tables and views that are not the workload's
 * @param code the routines, and the triggers under their tables' names
 */
public record Reach(List<Reach.Named> tables, List<Reach.Named> code) {
    /** SQL that builds statements, or drops what it does not name. The catalogs give EXECUTE for code that they hide. */
    private static final Pattern ANYWHERE = Pattern.compile(
            "\\bexecute\\b(?!\\s+(function|procedure)\\b)|\\bdrop\\s+(database|schema|owned|trigger)\\b");

    private static final Pattern WRITES =
            Pattern.compile("\\b(insert|update|delete|replace|merge|truncate|execute)\\b");

    /**
     * An object of the server's.
     *
     * @param near whether its name alone leads to it
     * @param text the SQL of code; for a table, {@code TABLE} if it stores users' rows
     */
    public record Named(String schema, String name, boolean near, String text) {
        /** From rows that hold the components in order. */
        public static List<Named> of(List<List<String>> rows) {
            return rows.stream()
                    .map(row -> new Named(row.get(0), row.get(1), row.get(2).equals("1"), row.get(3)))
                    .toList();
        }

        /** The first few, for a message. */
        public static String list(List<Named> tables) {
            return Units.firstFew(tables.stream().map(Named::describe).toList(), 5);
        }

        /** For a message about tables of which at least one is meant. */
        public static String oneOf(List<Named> tables) {
            return tables.size() == 1 ? "'" + list(tables) + "'" : "at least one of " + list(tables);
        }

        private String describe() {
            return near ? name : schema + "." + name;
        }
    }

    /** Whether the word stands in the text, which is in lower case. */
    public static boolean mentions(String text, String word) {
        String lower = plain(word).strip();
        return text.contains(lower)
                && Pattern.compile("(?<![a-z_])" + Pattern.quote(lower) + "(?!\\w)")
                        .matcher(text)
                        .find();
    }

    private static boolean mentions(String text, Named object) {
        return mentions(text, object.name()) && (object.near() || mentions(text, object.schema()));
    }

    /** The SQL and all the code that it may set off, in lower case and without the quotes of names. */
    public String expand(String sql) {
        String text = plain(sql);
        List<Named> left = new ArrayList<>(code);
        for (int at = 0; at < left.size(); at++) {
            if (mentions(text, left.get(at))) {
                Named found = left.remove(at);
                text += "\n" + plain(found.schema() + " " + found.text());
                at = -1;
            }
        }
        return text;
    }

    private static String plain(String sql) {
        return sql.toLowerCase(Locale.ROOT).replaceAll("[`\"]+", " ");
    }

    public List<Named> from(String sql) {
        String text = expand(sql);
        boolean anywhere = ANYWHERE.matcher(text).find();
        return tables.stream()
                .filter(table -> (anywhere && table.text().equals("TABLE")) || mentions(text, table))
                .toList();
    }

    /** Like {@link #from}, but none for SQL that only reads. */
    public List<Named> writableFrom(String sql) {
        return WRITES.matcher(expand(sql)).find() ? from(sql) : List.of();
    }
}
