package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Tcl's {@code array} and {@code dict}. */
final class TclTables {
    private final ScriptLimits limits;
    private final TclLists lists;
    private final TclVariables variables;

    TclTables(ScriptLimits limits, TclLists lists, TclVariables variables) {
        this.limits = limits;
        this.lists = lists;
        this.variables = variables;
    }

    Object run(TclCall call, Tcl tcl) {
        return call.name().equals("array") ? array(call) : dict(call, tcl);
    }

    private Object array(TclCall call) {
        String name = call.text(1);
        if (call.is(0, "set")) {
            if (call.value(2) instanceof Unknown why) {
                return variables.set(name, why);
            }
            entries(call.text(2)).forEach((key, value) -> variables.set(name + "(" + key + ")", value));
            return "";
        }
        if (call.is(0, "unset")) {
            if (call.size() == 2) {
                variables.unset(name);
            } else {
                variables.set(name, limits.unknown("dbdyno does not interpret this form of 'array'"));
            }
            return "";
        }
        call.expect(2, 2);
        if (variables.find(name) instanceof Unknown why) {
            return why;
        }
        Map<String, Object> elements = variables.elements(name);
        elements.values().forEach(TclCall::known);
        // The order of names and get is that of Tcl's hash table, which decides only the order of the variants.
        return switch (name.matches("(::)?env") ? "" : call.text(0)) {
            case "exists" -> elements.isEmpty() ? "0" : "1";
            case "size" -> Integer.toString(elements.size());
            case "names" -> lists.join(List.copyOf(elements.keySet()));
            case "get" -> text(elements);
            default -> throw limits.unsupported("this form of 'array'");
        };
    }

    private Object dict(TclCall call, Tcl tcl) {
        return switch (call.text(0)) {
            case "create" -> text(entries(lists.join(call.texts(1))));
            case "get" -> lookUp(call).orElseThrow(() -> limits.failure("", "a dict lacks the key"));
            case "exists" -> lookUp(call).isPresent() ? "1" : "0";
            case "set" ->
                variables.update(tcl.name(call, 1), () -> {
                    call.expect(4, 4);
                    Map<String, String> entries =
                            entries(TclCall.known(requireNonNullElse(variables.find(call.text(1)), "")));
                    entries.put(call.text(2), call.text(3));
                    return text(entries);
                });
            case "keys", "values", "size" -> {
                call.expect(2, 2);
                Map<String, String> entries = entries(call.text(1));
                yield call.is(0, "size")
                        ? Integer.toString(entries.size())
                        : lists.join(List.copyOf(call.is(0, "keys") ? entries.keySet() : entries.values()));
            }
            case "merge" -> text(entries(limits.join(call.texts(1), " ")));
            case "append", "incr", "lappend", "unset" ->
                variables.set(tcl.name(call, 1), limits.unknown("dbdyno does not interpret this form of 'dict'"));
            case "with", "update", "map" ->
                throw limits.place()
                        .error("dbdyno does not interpret this form of 'dict'.", "Use 'dict get' or 'dict for'.");
            default -> throw limits.unsupported("this form of 'dict'");
        };
    }

    private Optional<String> lookUp(TclCall call) {
        Optional<String> found = Optional.of(call.text(1));
        for (String key : call.texts(2)) {
            found = found.map(level -> entries(level).get(key));
        }
        return found;
    }

    private Map<String, String> entries(String text) {
        List<String> items = lists.split(text);
        if (items.size() % 2 == 1) {
            throw limits.place().error("not valid Tcl: a key has no value.", "Give names and values in pairs.");
        }
        Map<String, String> entries = new LinkedHashMap<>();
        for (int at = 0; at < items.size(); at += 2) {
            entries.put(items.get(at), items.get(at + 1));
        }
        return entries;
    }

    private String text(Map<String, ?> entries) {
        return lists.join(entries.entrySet().stream()
                .flatMap(entry -> Stream.of(entry.getKey(), String.valueOf(entry.getValue())))
                .toList());
    }
}
