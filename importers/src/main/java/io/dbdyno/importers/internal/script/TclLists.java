package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tcl's lists and numbers, which are both text, and the commands on lists. */
final class TclLists {
    static final Set<String> COMMANDS = Set.of(
            "list",
            "llength",
            "lindex",
            "lrange",
            "lappend",
            "lassign",
            "lreverse",
            "lsort",
            "lsearch",
            "lrepeat",
            "linsert",
            "lreplace",
            "lseq",
            "concat",
            "join",
            "split");

    private static final Pattern INDEX = Pattern.compile("(end|-?\\d{1,9})([-+]\\d{1,9})?");
    private static final Pattern SPECIAL = Pattern.compile("[\\s{}\\[\\]$\";\\\\]");

    private final ScriptContext context;
    private final ScriptLimits limits;
    private final TclVariables variables;

    TclLists(ScriptContext context, TclVariables variables) {
        this.context = context;
        this.limits = context.limits();
        this.variables = variables;
    }

    Number number(String text) {
        if (text.strip().matches("[-+]?0\\d++") && !text.strip().matches("[-+]?0++[0-7]?")) {
            throw limits.unsupported("a number with a leading zero, which is octal in Tcl 8 and not in Tcl 9");
        }
        return context.arithmetic()
                .parse(text)
                .orElseThrow(() -> limits.failure("", "it calculates with text that is not a number"));
    }

    long integer(String text) {
        if (number(text) instanceof Long whole) {
            return whole;
        }
        throw limits.failure("", "a fraction is given for a whole number");
    }

    /** A position such as {@code 2} or {@code end-1}, which may lie outside. */
    int index(String text, int size) {
        Matcher parts = INDEX.matcher(text.strip());
        if (!parts.matches()) {
            throw limits.unsupported("this index");
        }
        return (parts.group(1).equals("end") ? size - 1 : Integer.parseInt(parts.group(1)))
                + Integer.parseInt(requireNonNullElse(parts.group(2), "0"));
    }

    List<String> split(String text) {
        return arguments(new TclCall.Argument(text, limits.place(), null)).stream()
                .map(item -> item.value().toString())
                .toList();
    }

    /** A list's items with their lines. */
    List<TclCall.Argument> arguments(TclCall.Argument list) {
        List<TclParser.Word> words = new TclParser(
                        requireNonNullElse(list.braced(), TclCall.known(list.value())), list.place(), limits)
                .list()
                .orElseThrow(() ->
                        limits.place().error("not valid Tcl: this is not a list.", "Check its quotes and braces."));
        limits.handle(words.size() * 4L);
        return words.stream()
                .map(word -> new TclCall.Argument(
                        ((TclParser.Literal) word.parts().get(0)).text(), word.place(), word.braced()))
                .toList();
    }

    String join(List<String> items) {
        limits.size(items.stream().mapToLong(String::length).sum());
        limits.handle(items.size() * 4L);
        return limits.join(items.stream().map(TclLists::quoted).toList(), " ");
    }

    private static String quoted(String item) {
        if (!item.isEmpty() && !SPECIAL.matcher(item).find()) {
            return item;
        }
        int depth = 0;
        for (int at = 0; at < item.length() && depth >= 0; at++) {
            depth += item.charAt(at) == '{' ? 1 : item.charAt(at) == '}' ? -1 : 0;
        }
        return depth == 0 && !item.contains("\\")
                ? "{" + item + "}"
                : SPECIAL.matcher(item).replaceAll("\\\\$0").replace("\n", "n");
    }

    Object run(TclCall call) {
        return switch (call.name()) {
            case "list" -> join(call.texts(0));
            case "concat" ->
                limits.join(
                        call.texts(0).stream()
                                .map(String::strip)
                                .filter(part -> !part.isEmpty())
                                .toList(),
                        " ");
            case "split" -> join(cut(call.text(0), call.size() > 1 ? call.text(1) : " \t\n\r"));
            case "lappend" ->
                variables.update(call.text(0), () -> {
                    String before = TclCall.known(requireNonNullElse(variables.find(call.text(0)), ""));
                    return limits.sized(
                            before + (before.isEmpty() || call.size() == 1 ? "" : " ") + join(call.texts(1)));
                });
            case "lassign" -> assign(call);
            case "lrepeat" ->
                limits.repeat(join(call.texts(1)) + " ", integer(call.text(0))).strip();
            case "lsort" -> sorted(call);
            case "lsearch" -> search(call);
            case "lseq" -> throw limits.unsupported("'lseq'");
            default -> onItems(call, new ArrayList<>(split(call.text(0))));
        };
    }

    private Object onItems(TclCall call, List<String> items) {
        int size = items.size();
        switch (call.name()) {
            case "llength" -> {
                return Integer.toString(size);
            }
            case "join" -> {
                return limits.join(items, call.size() > 1 ? call.text(1) : " ");
            }
            case "lindex" -> {
                String item = call.text(0);
                for (String position : call.texts(1)) {
                    List<String> level = split(item);
                    int at = index(position, level.size());
                    item = at >= 0 && at < level.size() ? level.get(at) : "";
                }
                return item;
            }
            case "lreverse" -> Collections.reverse(items);
            case "linsert" -> items.addAll(within(index(call.text(1), size + 1), 0, size), call.texts(2));
            default -> {
                int from = within(index(call.text(1), size), 0, size);
                List<String> range = items.subList(from, within(index(call.text(2), size) + 1, from, size));
                if (call.name().equals("lrange")) {
                    return join(range);
                }
                range.clear();
                range.addAll(call.texts(3));
            }
        }
        return join(items);
    }

    static int within(int value, int least, int most) {
        return Math.max(least, Math.min(value, most));
    }

    private List<String> cut(String text, String separators) {
        limits.search(text, separators);
        List<String> items = new ArrayList<>();
        if (separators.isEmpty()) {
            return text.chars().mapToObj(Character::toString).toList();
        }
        int from = 0;
        for (int at = 0; at <= text.length() && !text.isEmpty(); at++) {
            if (at == text.length() || separators.indexOf(text.charAt(at)) >= 0) {
                items.add(text.substring(from, at));
                from = at + 1;
            }
        }
        return items;
    }

    private Object assign(TclCall call) {
        List<String> items = call.value(0) instanceof String text ? split(text) : List.of();
        for (int at = 1; at < call.size(); at++) {
            variables.set(
                    call.text(at),
                    call.value(0) instanceof Unknown why ? why : at <= items.size() ? items.get(at - 1) : "");
        }
        return call.value(0) instanceof Unknown why
                ? why
                : join(items.stream().skip(call.size() - 1L).toList());
    }

    private String sorted(TclCall call) {
        List<String> items = split(call.text(call.size() - 1));
        List<String> options = call.texts(0).subList(0, call.size() - 1);
        if (!Set.of("-integer", "-real", "-ascii", "-increasing", "-decreasing", "-unique")
                .containsAll(options)) {
            throw limits.unsupported("this form of 'lsort'");
        }
        limits.handle(items.size() * 100L);
        Comparator<String> order = options.contains("-integer") || options.contains("-real")
                ? Comparator.comparing(this::number, Arithmetic::compare)
                : Comparator.naturalOrder();
        Stream<String> sorted = items.stream().sorted(options.contains("-decreasing") ? order.reversed() : order);
        return join((options.contains("-unique") ? sorted.distinct() : sorted).toList());
    }

    private String search(TclCall call) {
        boolean exact = call.is(0, "-exact");
        call.expect(exact ? 3 : 2, exact ? 3 : 2);
        List<String> items = split(call.text(call.size() - 2));
        String sought = call.text(call.size() - 1);
        return Integer.toString(IntStream.range(0, items.size())
                .filter(at -> exact ? items.get(at).equals(sought) : TclTexts.matches(sought, items.get(at), limits))
                .findFirst()
                .orElse(-1));
    }
}
