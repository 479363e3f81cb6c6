package io.dbdyno.importers.internal.script;

import io.dbdyno.BadInputException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Python's tokens, with a cursor over them. */
final class PyTokens {
    enum Lexeme {
        NAME,
        NUMBER,
        TEXT,
        TEMPLATE,
        MARK,
        NEWLINE,
        INDENT,
        DEDENT,
        END
    }

    record Token(Lexeme type, String text, ScriptLine place) {}

    private static final Pattern TOKEN = Pattern.compile("(?<quote>[rRbBuUfF]{0,2}(?:'''|\"\"\"|'|\"))"
            + "|(?<name>[\\p{L}_][\\p{L}\\w]*+)|(?<number>0[xXoObB]\\w++|(?:\\d[\\d_]*+\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?)"
            + "|(?:\\*\\*|//|<<|>>|[-+*/%&|^<>=!:])=|\\*\\*|//|<<|>>|->|\\.\\.\\.|[-+*/%&|^<>=~@()\\[\\]{},:;.]");
    private static final Pattern ESCAPE = Pattern.compile("(?s)\\\\(x\\p{XDigit}{2}|u\\p{XDigit}{4}|[0-7]{1,3}|.)");

    private final String source;
    private final ScriptLine start;
    private final List<Token> tokens = new ArrayList<>();
    private final Deque<Integer> indents = new ArrayDeque<>(List.of(0));
    private final Deque<ScriptLine> brackets = new ArrayDeque<>();
    private int at;
    private int line;
    private int next;

    PyTokens(String source, ScriptLine start, ScriptLimits limits) {
        this.source = source;
        this.start = start;
        line = start.line();
        limits.handle(source.length());
        Matcher token = TOKEN.matcher(source);
        boolean opening = true;
        int lineStart = 0;
        while (at < source.length()) {
            char first = source.charAt(at);
            if (first == '#') {
                at = source.indexOf('\n', at) < 0 ? source.length() : source.indexOf('\n', at);
            } else if (first == '\n') {
                if (!opening && brackets.isEmpty()) {
                    add(Lexeme.NEWLINE, "");
                    opening = true;
                }
                line++;
                lineStart = ++at;
            } else if (source.startsWith("\\\n", at)) {
                line++;
                at += 2;
            } else if (first == ' ' || first == '\t' || first == '\f') {
                at++;
            } else {
                if (opening) {
                    indent(source.substring(lineStart, at));
                }
                opening = false;
                read(token.region(at, source.length()));
            }
        }
        if (!brackets.isEmpty()) {
            throw invalid(brackets.getFirst(), "this bracket is never closed");
        }
        if (!opening) {
            add(Lexeme.NEWLINE, "");
        }
        indent("");
        add(Lexeme.END, "");
    }

    private void indent(String blanks) {
        int width = blanks.chars().reduce(0, (column, blank) -> blank == '\t' ? column / 8 * 8 + 8 : column + 1);
        if (width > indents.getFirst()) {
            indents.push(width);
            add(Lexeme.INDENT, "");
        }
        while (width < indents.getFirst()) {
            indents.pop();
            add(Lexeme.DEDENT, "");
        }
        if (width != indents.getFirst()) {
            throw invalid(start.atLine(line), "the indentation matches no outer line");
        }
    }

    private void read(Matcher token) {
        if (!token.lookingAt()) {
            throw invalid(start.atLine(line), "a character does not belong here");
        }
        at = token.end();
        String text = token.group();
        if (token.group("quote") != null) {
            string(text.toLowerCase(Locale.ROOT));
            return;
        }
        if ("([{".contains(text)) {
            brackets.push(start.atLine(line));
        } else if (")]}".contains(text)) {
            brackets.poll();
        }
        add(
                token.group("name") != null ? Lexeme.NAME : token.group("number") != null ? Lexeme.NUMBER : Lexeme.MARK,
                text);
    }

    private void string(String opening) {
        String quote = opening.replaceFirst("[a-z]*", "");
        int from = at;
        while (!source.startsWith(quote, at)) {
            if (at >= source.length() || (quote.length() == 1 && source.charAt(at) == '\n')) {
                throw invalid(start.atLine(line), "this string is never closed");
            }
            at += source.charAt(at) == '\\' ? 2 : 1;
        }
        String raw = source.substring(from, at);
        at += quote.length();
        add(
                opening.contains("f") ? Lexeme.TEMPLATE : Lexeme.TEXT,
                opening.contains("r")
                        ? raw
                        : ESCAPE.matcher(raw)
                                .replaceAll(escape -> Matcher.quoteReplacement(unescaped(escape.group(1)))));
        line += (int) raw.chars().filter(each -> each == '\n').count();
    }

    private static String unescaped(String code) {
        if (code.matches("[0-7]+")) {
            return Character.toString(Integer.parseInt(code, 8));
        }
        if (code.matches("[xu].+")) {
            return Character.toString(Integer.parseInt(code.substring(1), 16));
        }
        int known = "abfnrtv\\'\"".indexOf(code);
        return code.equals("\n") ? "" : known < 0 ? "\\" + code : "\007\b\f\n\r\t\013\\'\"".substring(known, known + 1);
    }

    private void add(Lexeme type, String text) {
        tokens.add(new Token(type, text, start.atLine(line)));
    }

    Token peek() {
        return tokens.get(next);
    }

    Token take() {
        return tokens.get(peek().type() == Lexeme.END ? next : next++);
    }

    boolean sees(Lexeme type) {
        return peek().type() == type;
    }

    /** A mark or a keyword. */
    boolean sees(String text) {
        return (sees(Lexeme.MARK) || sees(Lexeme.NAME)) && peek().text().equals(text);
    }

    boolean seesKeywordArgument() {
        return sees(Lexeme.NAME)
                && tokens.get(next + 1).type() == Lexeme.MARK
                && tokens.get(next + 1).text().equals("=");
    }

    boolean accept(String text) {
        return sees(text) && take().type() != Lexeme.END;
    }

    boolean accept(Lexeme type) {
        return sees(type) && take().type() == type;
    }

    void expect(String text) {
        if (!accept(text)) {
            throw invalid(peek().place(), "'" + text + "' is missing");
        }
    }

    String expect(Lexeme type) {
        if (!sees(type)) {
            throw unexpected();
        }
        return take().text();
    }

    BadInputException unexpected() {
        return invalid(peek().place(), "something does not belong here");
    }

    static BadInputException invalid(ScriptLine place, String problem) {
        return place.error(
                "not Python that dbdyno reads: " + problem + ".", "Correct the line, or write it more plainly.");
    }
}
