package io.dbdyno.importers.internal.sysbench;

import io.dbdyno.BadInputException;
import io.dbdyno.internal.TextFile;
import io.dbdyno.internal.context.Passwords;
import io.dbdyno.internal.key.Key;
import io.dbdyno.internal.key.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A sysbench command's options, which are taken out one by one so that none is passed over. No error quotes a value. */
final class Flags {
    private static final Pattern OPTION = Pattern.compile("--([A-Za-z][\\w-]{0,60})(?:=(.*))?", Pattern.DOTALL);
    private static final Key<Boolean> SWITCH = Key.flag("switch", "");

    final String where;
    final List<String> positional = new ArrayList<>();
    private final Map<String, String> values = new LinkedHashMap<>();

    private final Set<String> warnings;

    Flags(String where, List<String> words, Passwords passwords, Set<String> warnings) {
        this.where = where;
        this.warnings = warnings;
        for (String word : words) {
            Matcher option = OPTION.matcher(word);
            boolean named = option.matches();
            String name = named ? Names.plain(option.group(1)) : "";
            if (name.matches("(mysql|pgsql)-password")) {
                if (option.group(2) == null) {
                    throw error("--" + name + " has no '='.", "Leave it out, and set BENCH_DB_PASSWORD for the run.");
                }
                values.put(name, passwords.hide(option.group(2)));
                continue;
            }
            boolean folder = !named && word.matches("(?s).*/\\w+\\.lua");
            ShellVariables.unknownIn(folder ? word.substring(word.lastIndexOf('/')) : word)
                    .ifPresent(what -> {
                        throw error(
                                (named ? "--" + name : "a word") + " depends on " + what.replace('-', ' ')
                                        + ", which is not set or cannot be worked out.",
                                "Set it in the file or in the environment, or write its value.");
                    });
            TextFile.intact(where, folder ? "" : word);
            if (named) {
                values.remove(name);
                values.put(name, Objects.requireNonNullElse(option.group(2), "on"));
            } else {
                positional.add(word);
            }
        }
    }

    /** Those not yet taken. */
    List<String> names() {
        return List.copyOf(values.keySet());
    }

    boolean hasAny(String pattern) {
        return values.keySet().stream().anyMatch(Pattern.compile(pattern).asMatchPredicate());
    }

    Optional<String> take(String name) {
        return Optional.ofNullable(values.remove(name));
    }

    <T> Optional<T> take(String name, Key<T> key) {
        try {
            return take(name).map(key::parse);
        } catch (IllegalArgumentException e) {
            throw error("--" + name + " has a value that cannot be used.", "Expected " + e.getMessage() + ".");
        }
    }

    boolean isOn(String name) {
        return take(name, SWITCH).orElse(false);
    }

    /** Gives an option its spelling of today. */
    void rename(String old, String name) {
        take(old).ifPresent(value -> {
            if (!values.computeIfAbsent(name, absent -> value).equals(value)) {
                throw error("--" + old + " and --" + name + " are one option, with two values.", "Keep one.");
            }
        });
    }

    /** Takes the options that match, and says why they are not needed. */
    void passOver(String pattern, String why) {
        List<String> names =
                names().stream().filter(name -> name.matches(pattern)).toList();
        names.forEach(values::remove);
        if (!names.isEmpty()) {
            warn("Left out: --" + String.join(", --", names) + ". " + why);
        }
    }

    /** Takes an option that dbdyno lacks, and refuses it unless it has a value that does nothing. */
    void refuseUnless(String name, String idle) {
        if (take(name).filter(value -> !value.matches("(?i)" + idle)).isPresent()) {
            throw unsupported(name);
        }
    }

    BadInputException unsupported(String name) {
        return error(
                "--" + name + " changes the benchmark in a way that dbdyno cannot follow.",
                "Leave it out, if the benchmark is still the one you want.");
    }

    void warn(String text) {
        warnings.add(text);
    }

    BadInputException error(String found, String fix) {
        return new BadInputException(where + ": " + found + "\n" + fix);
    }
}
