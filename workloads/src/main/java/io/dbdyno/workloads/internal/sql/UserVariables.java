package io.dbdyno.workloads.internal.sql;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Refuses a {@code @variable} that only the set-up's connection has. Elsewhere it reads as NULL, with no error. */
final class UserVariables {
    private static final Pattern VARIABLE = Pattern.compile("(?<![@\\w])@[\\w$.]+");
    private static final Pattern ASSIGNS = Pattern.compile("(?i)^(SET|CALL)\\b|\\bINTO\\s+@|:=");
    private static final Pattern ROUTINE = Pattern.compile("(?is)CREATE\\b[^(]*\\b(PROCEDURE|TRIGGER)\\b");

    private UserVariables() {}

    static void refuseLost(Spec spec) {
        Set<String> lost = new HashSet<>();
        Set<String> own = new HashSet<>();
        Stream.concat(
                        spec.setup().stream(),
                        spec.optionalSetups().values().stream().flatMap(List::stream))
                .forEach(sql -> {
                    if (ROUTINE.matcher(sql.bare()).lookingAt()) {
                        own.addAll(in(sql));
                    } else if (assigns(sql)) {
                        lost.addAll(in(sql));
                    }
                });
        List<Sql> later = Stream.concat(spec.statements(), spec.checks().values().stream())
                .toList();
        later.stream().filter(UserVariables::assigns).forEach(sql -> own.addAll(in(sql)));
        lost.removeAll(own);
        for (Sql sql : later) {
            for (String name : in(sql)) {
                if (lost.contains(name)) {
                    throw sql.error(
                            name + " would be NULL here, since the set-up sets it on another connection.",
                            "Write its value here, make it a parameter, or keep it in a table.");
                }
            }
        }
    }

    private static boolean assigns(Sql sql) {
        return ASSIGNS.matcher(sql.bare()).find();
    }

    private static List<String> in(Sql sql) {
        return VARIABLE.matcher(sql.bare())
                .results()
                .map(found -> found.group().toLowerCase(Locale.ROOT))
                .toList();
    }
}
