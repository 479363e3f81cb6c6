package io.dbdyno.workloads.internal.sql;

import static java.util.Objects.requireNonNull;

import io.dbdyno.internal.engine.Catalog;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The objects that a set-up creates. It refuses plain DDL on anything else before a server is reached; whatever passes
 * here runs under a {@link io.dbdyno.internal.engine.SetUpGuard}.
 */
final class Schema {
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.DOTALL;
    private static final String NAME = "([^ (,]+)";
    private static final String IF = "(?:IF (?:NOT )?EXISTS )?";
    private static final String CREATE = "CREATE (?:OR REPLACE )?(?:DEFINER ?= ?\\S+ )?";
    private static final Pattern TABLE = Pattern.compile(CREATE + "(?:UNLOGGED )?TABLE " + IF + NAME, FLAGS);
    private static final Pattern PROCEDURE = Pattern.compile(CREATE + "PROCEDURE " + IF + NAME, FLAGS);
    private static final Pattern TRIGGER = Pattern.compile(CREATE + "TRIGGER .*? ON " + NAME, FLAGS);
    private static final Pattern CHANGE = Pattern.compile(
            "(?:(?:" + CREATE + "|DROP )(?:UNIQUE |FULLTEXT |SPATIAL )?INDEX .*?\\bON |ALTER TABLE " + IF
                    + "|TRUNCATE (?:TABLE )?)" + NAME,
            FLAGS);
    private static final Pattern DROP =
            Pattern.compile("DROP (TABLE|PROCEDURE) " + IF + "(.+?)(?: CASCADE| RESTRICT)?", FLAGS);
    private static final Pattern RENAME =
            Pattern.compile("ALTER .*\\bRENAME (?!COLUMN |INDEX |KEY |CONSTRAINT )", FLAGS);
    private static final Pattern DDL = Pattern.compile("(?:CREATE|DROP|ALTER|RENAME|TRUNCATE|USE)\\b", FLAGS);
    private static final Pattern REFERENCES = Pattern.compile("\\b(?:REFERENCES |PARTITION OF )" + NAME, FLAGS);

    /** Another table that the statement changes, or that would go when this one is dropped. */
    private static final Pattern ATTACHED = Pattern.compile(
            "\\b(?:PARTITION OF |ATTACH PARTITION |INHERITS? ?\\(?)([^ (),]+)(?= ?(?:\\)|$|FOR |DEFAULT|\\())", FLAGS);

    /** The tables to which a MERGE table passes its writes. */
    private static final Pattern MERGED = Pattern.compile("\\bUNION ?=? ?\\(((?! ?SELECT\\b)[^()]+)\\)", FLAGS);

    private static final Pattern SERVER_SETTING = Pattern.compile(
            "(?:ALTER SYSTEM SET |SET (?:.*, ?)?(?:@@)?(?:GLOBAL|PERSIST|PERSIST_ONLY)[ .])([\\w.]+)(?: ?(?::?=|TO ) ?([\\w.]+)$)?",
            FLAGS);

    /** Each table, with the tables that its foreign keys lead to. */
    private final Map<String, Set<String>> parents = new LinkedHashMap<>();

    private final Set<String> procedures = new LinkedHashSet<>();
    private final List<String> tables = new ArrayList<>();

    Schema(List<Sql> setup, List<Sql> optional) {
        for (Sql sql : setup) {
            named(TABLE, sql).ifPresent(name -> parents.put(ownable(sql, name), new HashSet<>()));
            named(PROCEDURE, sql).ifPresent(name -> procedures.add(ownable(sql, name.toLowerCase(Locale.ROOT))));
        }
        if (!setup.isEmpty() && parents.isEmpty()) {
            throw setup.get(0)
                    .error(
                            "the set-up has no CREATE TABLE.",
                            "Create the workload's tables here, or leave 'setup' out to run on tables that exist.");
        }
        setup.forEach(this::admit);
        for (Sql sql : optional) {
            if (created(sql).isPresent() || DROP.matcher(words(sql)).matches()) {
                throw sql.error(
                        "an optional set-up cannot create or drop a table or procedure.",
                        "Create it in 'setup', and change it here.");
            }
            admit(sql);
        }
        Set<String> left = new LinkedHashSet<>(parents.keySet());
        while (!left.isEmpty()) {
            tables.add(left.stream()
                    .filter(table -> parentsOf(table).stream()
                            .allMatch(parent -> parent.equals(table) || !left.contains(parent)))
                    .findFirst()
                    .orElseThrow(() -> setup.get(0)
                            .error(
                                    "the foreign keys of " + String.join(", ", left) + " form a circle.",
                                    "Leave one out: rows are loaded a table at a time.")));
            left.remove(tables.get(tables.size() - 1));
        }
    }

    /** A table comes after those that it refers to. */
    List<String> tables() {
        return tables;
    }

    List<String> procedures() {
        return List.copyOf(procedures);
    }

    Set<String> parentsOf(String table) {
        return parents.getOrDefault(table, Set.of());
    }

    /** The table or procedure that a statement creates. */
    static Optional<Catalog.Entry> created(Sql sql) {
        return named(TABLE, sql)
                .map(name -> new Catalog.Entry(Catalog.Kind.TABLE, name, "", 0))
                .or(() -> named(PROCEDURE, sql).map(name -> new Catalog.Entry(Catalog.Kind.PROCEDURE, name, "", 0)));
    }

    private void admit(Sql sql) {
        String words = words(sql);
        if (named(PROCEDURE, sql).isPresent()) {
            return;
        }
        Matcher setting = SERVER_SETTING.matcher(words);
        if (setting.lookingAt()) {
            throw sql.error(
                    "a set-up cannot change the server's settings: a managed server forgets them before each trial, and your own would keep them for good.",
                    "Use --set server." + setting.group(1) + "="
                            + Objects.requireNonNullElse(setting.group(2), "VALUE")
                            + ", or --vary to compare values.");
        }
        Optional<String> trigger = named(TRIGGER, sql);
        if (trigger.isEmpty() && words.contains(";")) {
            throw Sql.several(sql.at());
        }
        Optional<String> table = trigger.or(() -> named(TABLE, sql)).or(() -> named(CHANGE, sql));
        Matcher drop = DROP.matcher(words);
        if (table.isPresent() && !RENAME.matcher(words).lookingAt()) {
            requireOwn(sql, table.get(), parents.keySet());
            ATTACHED.matcher(words)
                    .results()
                    .forEach(found -> requireOwn(sql, unquoted(found.group(1)), parents.keySet()));
            MERGED.matcher(words)
                    .results()
                    .flatMap(found -> Stream.of(found.group(1).split(",", -1)))
                    .forEach(name -> requireOwn(sql, unquoted(name), parents.keySet()));
            REFERENCES
                    .matcher(words)
                    .results()
                    .forEach(found -> requireNonNull(parents.get(table.get())).add(unquoted(found.group(1))));
        } else if (drop.matches()) {
            boolean ofTable = drop.group(1).equalsIgnoreCase("TABLE");
            for (String name : drop.group(2).split(",", -1)) {
                requireOwn(
                        sql,
                        unquoted(ofTable ? name : name.toLowerCase(Locale.ROOT)),
                        ofTable ? parents.keySet() : procedures);
            }
        } else if (DDL.matcher(words).lookingAt()) {
            throw sql.error(
                    "dbdyno could not undo this statement.",
                    "A set-up may create tables, their indexes and triggers, and procedures, and renames nothing. For more, build the schema yourself and leave 'setup' out.");
        }
    }

    private static void requireOwn(Sql sql, String name, Set<String> own) {
        if (!own.contains(name)) {
            throw sql.error(
                    "this would change '" + name + "', which 'setup' does not create.",
                    "Create it there, or remove this statement.");
        }
    }

    /** Servers differ in whether letter case counts, and a name that is taken must be seen to be. */
    private static String ownable(Sql sql, String name) {
        if (!name.matches("[a-z_][a-z0-9_]{0,62}")) {
            throw sql.error(
                    "'" + name + "' cannot be a name in a set-up.",
                    "Use up to 63 lower-case letters, digits and _, with no database before it.");
        }
        return name;
    }

    private static Optional<String> named(Pattern start, Sql sql) {
        Matcher found = start.matcher(words(sql));
        return found.lookingAt() ? Optional.of(unquoted(found.group(1))) : Optional.empty();
    }

    private static String words(Sql sql) {
        return sql.bare().replaceAll("\\s+", " ");
    }

    private static String unquoted(String name) {
        return name.strip().replaceFirst("^([`\"])(.*)\\1$", "$2");
    }
}
