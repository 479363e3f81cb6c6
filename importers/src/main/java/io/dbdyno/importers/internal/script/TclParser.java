package io.dbdyno.importers.internal.script;

import io.dbdyno.BadInputException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tcl's syntax: commands, words and substitutions. */
final class TclParser {
    /** A part of a word. */
    sealed interface Part {}

    record Literal(String text) implements Part {}

    /** The index is that of an array's element. */
    record Variable(String name, @Nullable List<Part> index) implements Part {}

    record Script(List<List<Word>> commands) implements Part {}

    /** @param braced the text between braces as it was typed, which keeps a body's lines */
    record Word(
            List<Part> parts, ScriptLine place, @Nullable String braced, boolean expanded) {}

    private static final Pattern NAME = Pattern.compile("(?:\\w|::++)++");
    private static final Pattern CODE =
            Pattern.compile("x(\\p{XDigit}{1,2})|u(\\p{XDigit}{1,4})|([0-3][0-7]{2}|[0-7]{1,2})");
    private static final Pattern CONTINUATION = Pattern.compile("\\\\(?:\\\\|\\n[ \\t]*+)");

    private final String text;
    private final ScriptLimits limits;
    private final ScriptLine start;
    private int at;
    private int line;

    TclParser(String text, ScriptLine start, ScriptLimits limits) {
        this.text = text;
        this.limits = limits;
        this.start = start;
        line = start.line();
        limits.handle(text.length());
    }

    Script script(boolean bracketed) {
        ScriptLine opened = place();
        List<List<Word>> commands = new ArrayList<>();
        List<Word> words = new ArrayList<>();
        while (true) {
            skip(" \t\f\r");
            if (ended() || sees("\n") || sees(";") || (bracketed && sees("]"))) {
                if (!words.isEmpty()) {
                    commands.add(words);
                    words = new ArrayList<>();
                }
                if (ended() && bracketed) {
                    throw unclosed(opened, "[");
                }
                if (ended() || take() == ']') {
                    return new Script(commands);
                }
            } else if (words.isEmpty() && sees("#")) {
                while (!ended() && !sees("\n")) {
                    if (take() == '\\' && !ended()) {
                        take();
                    }
                }
            } else {
                words.add(word(bracketed ? " \t\f\r\n;]" : " \t\f\r\n;"));
            }
        }
    }

    /** The text as a list, or nothing if it is not one. */
    Optional<List<Word>> list() {
        List<Word> items = new ArrayList<>();
        for (skip(" \t\f\r\n"); !ended(); skip(" \t\f\r\n")) {
            ScriptLine place = place();
            String braced = sees("{") ? braces() : null;
            StringBuilder item = new StringBuilder();
            if (braced == null) {
                boolean quoted = accept("\"");
                while (!ended() && (quoted ? !sees("\"") : !Character.isWhitespace(text.charAt(at)))) {
                    char next = take();
                    item.append(next == '\\' ? escape() : next);
                }
                if (quoted ? !accept("\"") : item.isEmpty()) {
                    return Optional.empty();
                }
            }
            if (!ended() && !Character.isWhitespace(text.charAt(at))) {
                return Optional.empty();
            }
            items.add(new Word(List.of(new Literal(braced == null ? item.toString() : braced)), place, braced, false));
        }
        return Optional.of(items);
    }

    private Word word(String ends) {
        ScriptLine place = place();
        boolean expanded =
                sees("{*}") && at + 3 < text.length() && ends.indexOf(text.charAt(at + 3)) < 0 && accept("{*}");
        String braced = sees("{") ? braces() : null;
        List<Part> parts;
        if (braced != null) {
            parts = List.of(new Literal(
                    braced.contains("\\\n")
                            ? CONTINUATION
                                    .matcher(braced)
                                    .replaceAll(found -> found.group().endsWith("\\") ? "$0" : " ")
                            : braced));
        } else {
            parts = sees("\"") ? quoted() : parts(ends);
        }
        if (!ended() && ends.indexOf(text.charAt(at)) < 0 && !sees("\\\n")) {
            throw place().error(
                            "not valid Tcl: a word goes on after its closing brace or quote.",
                            "Put a space there, or braces around the whole word.");
        }
        return new Word(parts, place, braced, expanded);
    }

    String braces() {
        ScriptLine opened = place();
        int from = at + 1;
        int depth = 0;
        while (!ended()) {
            char next = take();
            if (next == '\\' && !ended()) {
                take();
            } else if (next == '{') {
                depth++;
            } else if (next == '}' && --depth == 0) {
                return text.substring(from, at - 1);
            }
        }
        throw unclosed(opened, "{");
    }

    List<Part> quoted() {
        return enclosed("\"", "\"");
    }

    private List<Part> enclosed(String open, String close) {
        ScriptLine opened = place();
        take();
        List<Part> parts = parts(close);
        if (!accept(close)) {
            throw unclosed(opened, open);
        }
        return parts;
    }

    List<Part> parts(String ends) {
        List<Part> parts = new ArrayList<>();
        StringBuilder plain = new StringBuilder();
        while (!ended() && ends.indexOf(text.charAt(at)) < 0 && !(ends.contains(" ") && sees("\\\n"))) {
            if (sees("$") || sees("[")) {
                if (!plain.isEmpty()) {
                    parts.add(new Literal(plain.toString()));
                }
                plain.setLength(0);
                parts.add(substitution());
            } else {
                char next = take();
                plain.append(next == '\\' ? escape() : next);
            }
        }
        if (!plain.isEmpty()) {
            parts.add(new Literal(plain.toString()));
        }
        return parts;
    }

    /** At a dollar or an opening bracket. */
    Part substitution() {
        limits.at(place());
        return limits.nested(() -> {
            if (take() == '[') {
                return script(true);
            }
            if (sees("{")) {
                return new Variable(braces(), null);
            }
            String name = match(NAME);
            return name == null ? new Literal("$") : new Variable(name, sees("(") ? enclosed("(", ")") : null);
        });
    }

    private char escape() {
        if (ended()) {
            return '\\';
        }
        String code = match(CODE);
        if (code != null) {
            return (char)
                    (Character.isDigit(code.charAt(0))
                            ? Integer.parseInt(code, 8)
                            : Integer.parseInt(code.substring(1), 16));
        }
        char next = take();
        if (next == '\n') {
            skip(" \t");
            return ' ';
        }
        int known = "abfnrtv".indexOf(next);
        return known < 0 ? next : "\007\b\f\n\r\t\013".charAt(known);
    }

    /** Takes what the pattern matches here, which must be within one line. */
    @Nullable
    String match(Pattern pattern) {
        Matcher found = pattern.matcher(text).region(at, text.length());
        if (!found.lookingAt()) {
            return null;
        }
        at = found.end();
        return found.group();
    }

    void skip(String blanks) {
        while (!ended() && (blanks.indexOf(text.charAt(at)) >= 0 || (sees("\\\n") && accept("\\")))) {
            take();
        }
    }

    boolean sees(String next) {
        return text.startsWith(next, at);
    }

    boolean accept(String next) {
        boolean seen = sees(next);
        at += seen ? next.length() : 0;
        return seen;
    }

    boolean ended() {
        return at >= text.length();
    }

    private char take() {
        char next = text.charAt(at++);
        line += next == '\n' ? 1 : 0;
        return next;
    }

    private ScriptLine place() {
        return start.atLine(line);
    }

    private static BadInputException unclosed(ScriptLine place, String mark) {
        return place.error(
                "not valid Tcl: this " + mark + " is never closed.", "Close it, or put a backslash before it.");
    }
}
