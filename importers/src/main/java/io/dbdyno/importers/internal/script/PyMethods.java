package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.importers.internal.script.PyNode.Kind;
import io.dbdyno.importers.internal.script.PyValues.Box;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The common methods of Python's strings, lists and dicts. */
final class PyMethods {
    private static final Pattern FIELD = Pattern.compile("\\{\\{|}}|\\{(\\w{0,40}+)(?::([^{}]{0,20}+))?}|[{}]");
    private static final String BLANKS = " \t\r\n\f";

    private final ScriptLimits limits;
    private final PyValues values;
    private final PyEvaluator evaluator;

    PyMethods(ScriptLimits limits, PyValues values, PyEvaluator evaluator) {
        this.limits = limits;
        this.values = values;
        this.evaluator = evaluator;
    }

    Object call(Object owner, String name, List<Object> arguments, Map<String, Object> named) {
        String form = name + "/" + (named.isEmpty() ? arguments.size() : -1);
        if (owner instanceof Box box) {
            return box.is(Kind.DICT) ? ofDict(box, form, arguments) : ofList(box, form, arguments);
        }
        String text = values.string(owner);
        if (name.equals("format")) {
            return format(text, arguments, named);
        }
        if (form.equals("join/1")) {
            return limits.join(
                    values.items(arguments.get(0)).stream().map(values::string).toList(), text);
        }
        if (!arguments.stream().allMatch(argument -> values.known(argument) instanceof String)) {
            throw unsupported();
        }
        String first = arguments.isEmpty() ? BLANKS : values.string(arguments.get(0));
        limits.search(text, first);
        return switch (form) {
            case "lower/0" -> text.toLowerCase(Locale.ROOT);
            case "upper/0" -> limits.sized(text.toUpperCase(Locale.ROOT));
            case "strip/0", "strip/1" -> TclTexts.trim(text, first, true, true);
            case "lstrip/0", "lstrip/1" -> TclTexts.trim(text, first, true, false);
            case "rstrip/0", "rstrip/1" -> TclTexts.trim(text, first, false, true);
            case "startswith/1" -> text.startsWith(first);
            case "endswith/1" -> text.endsWith(first);
            case "isdigit/0" -> text.matches("\\d+");
            case "split/0" ->
                values.list(Stream.of(text.split("\\s++", -1))
                        .filter(word -> !word.isEmpty())
                        .toList());
            case "split/1" -> values.list(cut(text, first));
            case "replace/2" -> limits.join(cut(text, first), values.string(arguments.get(1)));
            default -> throw unsupported();
        };
    }

    private List<String> cut(String text, String separator) {
        if (separator.isEmpty()) {
            throw unsupported();
        }
        return List.of(text.split(Pattern.quote(separator), -1));
    }

    private String format(String pattern, List<Object> arguments, Map<String, Object> named) {
        StringBuilder out = new StringBuilder();
        Matcher field = FIELD.matcher(pattern);
        int next = 0;
        while (field.find()) {
            limits.step();
            String name = field.group(1);
            String text = field.group().substring(1);
            if (name != null) {
                int position =
                        name.isEmpty() ? next++ : name.matches("\\d{1,4}") ? Integer.parseInt(name) : arguments.size();
                Object value = position < arguments.size() ? arguments.get(position) : named.get(name);
                if (value == null) {
                    throw limits.failure("IndexError", "a format is given too few values");
                }
                text = values.format(value, requireNonNullElse(field.group(2), ""));
            } else if (text.isEmpty()) {
                throw limits.unsupported("this format");
            }
            field.appendReplacement(out, Matcher.quoteReplacement(text));
            limits.size(out.length());
        }
        return limits.sized(field.appendTail(out));
    }

    private Object ofDict(Box dict, String form, List<Object> arguments) {
        return switch (form) {
            case "keys/0" -> values.list(values.items(dict));
            case "values/0" ->
                values.list(values.items(dict).stream()
                        .map(key -> values.index(dict, key))
                        .toList());
            case "items/0" -> values.list(evaluator.pairs(dict));
            case "copy/0" -> evaluator.dict(evaluator.pairs(dict));
            case "get/1", "get/2" ->
                ((Box) values.known(dict))
                        .values.getOrDefault(
                                values.key(arguments.get(0)), arguments.size() > 1 ? arguments.get(1) : PyValues.NONE);
            default ->
                values.change(dict, () -> {
                    if (!form.equals("update/1") || !(arguments.get(0) instanceof Box other && other.is(Kind.DICT))) {
                        throw unsupported();
                    }
                    evaluator.pairs(other).forEach(pair -> values.put(dict, pair.items.get(0), pair.items.get(1)));
                    return PyValues.NONE;
                });
        };
    }

    private Object ofList(Box list, String form, List<Object> arguments) {
        if (form.equals("copy/0")) {
            return values.list(values.items(list));
        }
        return values.change(list, () -> {
            limits.handle(form.equals("append/1") ? 1 : list.items.size());
            switch (list.is(Kind.LIST) ? form : "") {
                case "append/1" -> list.items.add(arguments.get(0));
                case "extend/1" -> list.items.addAll(values.items(arguments.get(0)));
                case "reverse/0" -> Collections.reverse(list.items);
                case "sort/0" -> list.items.sort(values::compare);
                case "pop/0", "pop/1" -> {
                    return list.items.remove(
                            values.position(arguments.isEmpty() ? -1L : arguments.get(0), list.items.size()));
                }
                default -> throw unsupported();
            }
            return PyValues.NONE;
        });
    }

    private Signal unsupported() {
        return limits.unsupported("this method");
    }
}
