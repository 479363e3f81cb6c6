package io.dbdyno.importers.internal.script;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Tcl's {@code string} and {@code format}, and the parts of {@code file} that only handle a path's text. */
final class TclTexts {
    private final ScriptContext context;
    private final ScriptLimits limits;
    private final TclLists lists;

    TclTexts(ScriptContext context, TclLists lists) {
        this.context = context;
        this.limits = context.limits();
        this.lists = lists;
    }

    Object run(TclCall call) {
        return switch (call.name()) {
            case "format" -> context.arithmetic().format(call.text(0), call.texts(1));
            case "file" -> file(call);
            default -> string(call);
        };
    }

    private String file(TclCall call) {
        if (call.is(0, "join")) {
            return joinPath(call.texts(1), limits);
        }
        if (!call.is(0, "dirname") && !call.is(0, "tail")) {
            throw new Signal.Undecided(limits.unknown("dbdyno does not look at a script's files"));
        }
        String path = call.text(1);
        int slash = path.lastIndexOf('/');
        return call.is(0, "tail") ? path.substring(slash + 1) : slash < 0 ? "." : path.substring(0, Math.max(1, slash));
    }

    static String joinPath(List<String> parts, ScriptLimits limits) {
        String path = "";
        for (String part : parts) {
            path = limits.sized(
                    part.startsWith("/") || path.isEmpty() ? part : path + (path.endsWith("/") ? "" : "/") + part);
        }
        return path;
    }

    private String string(TclCall call) {
        boolean anyCase = call.size() == 4 && call.is(1, "-nocase") && !call.is(0, "map");
        List<String> texts = call.texts(anyCase ? 2 : 1).stream()
                .map(text -> anyCase ? text.toLowerCase(Locale.ROOT) : text)
                .toList();
        String a = texts.isEmpty() ? "" : texts.get(0);
        String b = texts.size() < 2 ? " \t\r\n" : texts.get(1);
        limits.search(a, b);
        return switch (call.text(0) + "/" + texts.size()) {
            case "length/1" -> Integer.toString(a.length());
            case "tolower/1" -> a.toLowerCase(Locale.ROOT);
            case "toupper/1" -> limits.sized(a.toUpperCase(Locale.ROOT));
            case "trim/1", "trim/2" -> trim(a, b, true, true);
            case "trimleft/1", "trimleft/2" -> trim(a, b, true, false);
            case "trimright/1", "trimright/2" -> trim(a, b, false, true);
            case "equal/2" -> a.equals(b) ? "1" : "0";
            case "compare/2" -> Integer.toString(Integer.signum(a.compareTo(b)));
            case "match/2" -> matches(a, b, limits) ? "1" : "0";
            case "first/2" -> Integer.toString(a.isEmpty() ? -1 : b.indexOf(a));
            case "last/2" -> Integer.toString(a.isEmpty() ? -1 : b.lastIndexOf(a));
            case "index/2", "range/3" -> {
                int from = TclLists.within(lists.index(b, a.length()), 0, a.length());
                yield a.substring(
                        from,
                        TclLists.within(lists.index(texts.get(texts.size() - 1), a.length()) + 1, from, a.length()));
            }
            case "repeat/2" -> limits.repeat(a, lists.integer(b));
            case "map/2" -> map(lists.split(a), b);
            case "is/2" -> b.isEmpty() || is(a, b) ? "1" : "0";
            default -> {
                if (texts.size() == 3 && call.is(0, "is") && b.equals("-strict")) {
                    yield is(a, texts.get(2)) ? "1" : "0";
                }
                if (call.is(0, "cat")) {
                    yield limits.join(texts, "");
                }
                throw limits.unsupported("this form of 'string'");
            }
        };
    }

    private boolean is(String kind, String text) {
        boolean spelled = text.matches("[01]|[a-zA-Z]+");
        return switch (kind) {
            case "integer", "entier", "wideinteger" ->
                context.arithmetic().parse(text).filter(Long.class::isInstance).isPresent();
            case "double" -> context.arithmetic().parse(text).isPresent();
            case "digit" -> text.matches("\\d+");
            case "boolean" -> spelled && TclExpression.truth(text).isPresent();
            case "true", "false" -> spelled && TclExpression.truth(text).equals(Optional.of(kind.equals("true")));
            default -> throw limits.unsupported("this form of 'string is'");
        };
    }

    private String map(List<String> pairs, String text) {
        StringBuilder out = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            int pair = 0;
            while (pair + 1 < pairs.size() && (pairs.get(pair).isEmpty() || !text.startsWith(pairs.get(pair), at))) {
                pair += 2;
            }
            boolean found = pair + 1 < pairs.size();
            out.append(found ? pairs.get(pair + 1) : text.substring(at, at + 1));
            at += found ? pairs.get(pair).length() : 1;
            limits.size(out.length());
        }
        return limits.sized(out);
    }

    static String trim(String text, String unwanted, boolean left, boolean right) {
        int from = 0;
        int to = text.length();
        while (left && from < to && unwanted.indexOf(text.charAt(from)) >= 0) {
            from++;
        }
        while (right && from < to && unwanted.indexOf(text.charAt(to - 1)) >= 0) {
            to--;
        }
        return text.substring(from, to);
    }

    /** A glob pattern with stars and question marks. */
    static boolean matches(String pattern, String text, ScriptLimits limits) {
        if (pattern.contains("[") || pattern.contains("\\")) {
            throw limits.unsupported("this pattern");
        }
        limits.handle((1L + pattern.length()) * (1 + text.length()));
        int at = 0;
        int star = -1;
        int resume = 0;
        for (int next = 0; next < text.length(); ) {
            if (at < pattern.length() && pattern.charAt(at) == '*') {
                star = at++;
                resume = next;
            } else if (at < pattern.length()
                    && (pattern.charAt(at) == '?' || pattern.charAt(at) == text.charAt(next))) {
                at++;
                next++;
            } else if (star < 0) {
                return false;
            } else {
                at = star + 1;
                next = ++resume;
            }
        }
        return pattern.substring(at).chars().allMatch(rest -> rest == '*');
    }
}
