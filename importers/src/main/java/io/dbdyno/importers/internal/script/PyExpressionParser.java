package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.BadInputException;
import io.dbdyno.importers.internal.script.PyNode.Kind;
import io.dbdyno.importers.internal.script.PyTokens.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Python's expressions. */
final class PyExpressionParser {
    private static final List<List<String>> LEVELS = List.of(
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "//", "%"));
    private static final List<String> RELATIONS = List.of("<", ">", "<=", ">=", "==", "!=", "in", "is", "not");
    private static final Set<String> KEYWORDS = Set.of(
            "if", "else", "elif", "for", "in", "is", "and", "or", "not", "as", "while", "def", "class", "return",
            "import", "from", "try", "except", "finally", "with", "yield", "await", "async");
    private static final Pattern FIELD = Pattern.compile(
            "\\{\\{|}}|\\{((?:[^{}!:'\"]++|!=|'[^']*+'|\"[^\"]*+\"){1,50}+)(![rsa])?(?::([^{}]*+))?}|[{}]");

    private final PyTokens in;
    private final ScriptLimits limits;

    PyExpressionParser(PyTokens in, ScriptLimits limits) {
        this.in = in;
        this.limits = limits;
    }

    /** One expression, or several with commas as a tuple. */
    PyNode several() {
        return tuple(this::starred);
    }

    /** What stands between for and in. */
    PyNode targets() {
        return tuple(() -> binary(0));
    }

    private PyNode tuple(Supplier<PyNode> item) {
        List<PyNode> items = new ArrayList<>(List.of(item.get()));
        boolean tuple = false;
        while (in.accept(",")) {
            tuple = true;
            if (in.sees(Lexeme.NEWLINE) || Stream.of("=", "in", ")", "]", ":").anyMatch(in::sees)) {
                break;
            }
            items.add(item.get());
        }
        return tuple ? new PyNode(Kind.TUPLE, "", items, items.get(0).place()) : items.get(0);
    }

    PyNode expression() {
        ScriptLine place = in.peek().place();
        limits.at(place);
        return limits.nested(() -> {
            if (in.accept("lambda")) {
                List<PyNode> parts = parameters(":");
                parts.add(0, PyNode.of(Kind.SIMPLE, "return", place, expression()));
                return new PyNode(Kind.FUNCTION, "", parts, place);
            }
            PyNode value = logical("or");
            if (in.accept(":=")) {
                return PyNode.of(Kind.ASSIGN, "", place, expression(), value);
            }
            if (!in.accept("if")) {
                return value;
            }
            PyNode condition = logical("or");
            in.expect("else");
            return PyNode.of(Kind.CONDITIONAL, "", place, condition, value, expression());
        });
    }

    /** Each is a KEYWORD with its default, or a STAR. */
    List<PyNode> parameters(String end) {
        return items(end, () -> {
            ScriptLine place = in.peek().place();
            String stars = in.sees("*") || in.sees("**") ? in.take().text() : "";
            String name = stars.equals("*") && in.sees(",") ? "" : in.expect(Lexeme.NAME);
            if (end.equals(")") && in.accept(":")) {
                expression();
            }
            return stars.isEmpty()
                    ? PyNode.of(Kind.KEYWORD, name, place, in.accept("=") ? expression() : nothing())
                    : PyNode.of(Kind.STAR, stars, place, PyNode.of(Kind.NAME, name, place));
        });
    }

    PyNode nothing() {
        return PyNode.of(Kind.NOTHING, "", in.peek().place());
    }

    private PyNode starred() {
        ScriptLine place = in.peek().place();
        return in.sees("*") || in.sees("**")
                ? PyNode.of(Kind.STAR, in.take().text(), place, expression())
                : expression();
    }

    private PyNode logical(String word) {
        PyNode left = word.equals("or") ? logical("and") : comparison();
        while (in.accept(word)) {
            left = PyNode.of(Kind.LOGICAL, word, left.place(), left, word.equals("or") ? logical("and") : comparison());
        }
        return left;
    }

    private PyNode comparison() {
        ScriptLine place = in.peek().place();
        if (in.accept("not")) {
            return PyNode.of(Kind.UNARY, "not", place, limits.nested(this::comparison));
        }
        List<PyNode> parts = new ArrayList<>(List.of(binary(0)));
        while (RELATIONS.stream().anyMatch(in::sees)) {
            String relation = in.take().text();
            if (relation.equals("not")) {
                in.expect("in");
            }
            relation =
                    relation.equals("not") ? "not in" : relation.equals("is") && in.accept("not") ? "is not" : relation;
            parts.add(PyNode.of(Kind.UNARY, relation, place, binary(0)));
        }
        return parts.size() == 1 ? parts.get(0) : new PyNode(Kind.COMPARISON, "", parts, place);
    }

    private PyNode binary(int level) {
        if (level == LEVELS.size()) {
            return unary();
        }
        PyNode left = binary(level + 1);
        while (in.sees(Lexeme.MARK) && LEVELS.get(level).contains(in.peek().text())) {
            left = PyNode.of(Kind.BINARY, in.take().text(), left.place(), left, binary(level + 1));
        }
        return left;
    }

    private PyNode unary() {
        ScriptLine place = in.peek().place();
        if (in.sees("-") || in.sees("+") || in.sees("~")) {
            return PyNode.of(Kind.UNARY, in.take().text(), place, limits.nested(this::unary));
        }
        PyNode value = atom();
        while (true) {
            if (in.accept(".")) {
                value = PyNode.of(Kind.ATTRIBUTE, in.expect(Lexeme.NAME), place, value);
            } else if (in.accept("(")) {
                List<PyNode> parts = items(")", this::argument);
                parts.add(0, value);
                value = new PyNode(Kind.CALL, "", parts, place);
            } else if (in.accept("[")) {
                value = subscript(value);
            } else {
                return in.accept("**") ? PyNode.of(Kind.BINARY, "**", place, value, limits.nested(this::unary)) : value;
            }
        }
    }

    private PyNode argument() {
        if (!in.seesKeywordArgument()) {
            return comprehension(starred(), "(");
        }
        PyTokens.Token name = in.take();
        in.take();
        return PyNode.of(Kind.KEYWORD, name.text(), name.place(), expression());
    }

    private PyNode subscript(PyNode value) {
        List<PyNode> parts = new ArrayList<>(List.of(value));
        do {
            parts.add(in.sees(":") || in.sees("]") ? nothing() : several());
        } while (parts.size() < 4 && in.accept(":"));
        in.expect("]");
        return new PyNode(parts.size() == 2 ? Kind.INDEX : Kind.SLICE, "", parts, value.place());
    }

    private PyNode atom() {
        ScriptLine place = in.peek().place();
        if (in.sees(Lexeme.TEXT) || in.sees(Lexeme.TEMPLATE)) {
            return strings();
        }
        if (in.sees(Lexeme.NUMBER)) {
            return PyNode.of(Kind.NUMBER, in.take().text().replace("_", ""), place);
        }
        if (in.sees(Lexeme.NAME) && !KEYWORDS.contains(in.peek().text())) {
            return PyNode.of(Kind.NAME, in.take().text(), place);
        }
        if (in.accept("...")) {
            return nothing();
        }
        if (in.accept("(")) {
            PyNode inner = in.sees(")") ? PyNode.of(Kind.TUPLE, "", place) : comprehension(several(), "(");
            in.expect(")");
            return inner;
        }
        if (!in.sees("[") && !in.sees("{")) {
            throw in.unexpected();
        }
        String open = in.take().text();
        List<PyNode> items = items(open.equals("[") ? "]" : "}", () -> {
            PyNode item = starred();
            return comprehension(in.accept(":") ? PyNode.of(Kind.TUPLE, ":", place, item, expression()) : item, "");
        });
        boolean generated = items.size() == 1
                && items.get(0).is(Kind.COMPREHENSION)
                && items.get(0).text().isEmpty();
        PyNode first = generated ? items.get(0).part(0) : items.isEmpty() ? nothing() : items.get(0);
        boolean pairs = items.isEmpty() || (first.is(Kind.TUPLE) && first.text().equals(":")) || first.is(Kind.STAR);
        return new PyNode(
                open.equals("[") ? Kind.LIST : pairs ? Kind.DICT : Kind.SET,
                "",
                generated ? List.of(PyNode.of(Kind.STAR, "*", place, items.get(0))) : items,
                place);
    }

    private PyNode comprehension(PyNode item, String open) {
        List<PyNode> parts = new ArrayList<>(List.of(item));
        while (in.sees("for") || (parts.size() > 1 && in.sees("if"))) {
            if (in.take().text().equals("for")) {
                PyNode targets = limits.nested(this::targets);
                in.expect("in");
                parts.add(PyNode.of(Kind.FOR, "", item.place(), targets, limits.nested(() -> logical("or"))));
            } else {
                parts.add(PyNode.of(Kind.IF, "", item.place(), limits.nested(() -> logical("or"))));
            }
        }
        return parts.size() == 1 ? item : new PyNode(Kind.COMPREHENSION, open, parts, item.place());
    }

    private List<PyNode> items(String end, Supplier<PyNode> item) {
        List<PyNode> items = new ArrayList<>();
        while (!in.accept(end)) {
            items.add(item.get());
            if (!in.sees(end)) {
                in.expect(",");
            }
        }
        return items;
    }

    private PyNode strings() {
        ScriptLine place = in.peek().place();
        List<PyNode> parts = new ArrayList<>();
        while (in.sees(Lexeme.TEXT) || in.sees(Lexeme.TEMPLATE)) {
            PyTokens.Token token = in.take();
            int from = 0;
            Matcher field = FIELD.matcher(token.text());
            while (token.type() == Lexeme.TEMPLATE && field.find()) {
                limits.handle(token.text().length() / 8);
                parts.add(PyNode.of(Kind.TEXT, token.text().substring(from, field.start()), place));
                parts.add(field(field, place));
                from = field.end();
            }
            parts.add(PyNode.of(Kind.TEXT, token.text().substring(from), place));
        }
        return parts.size() == 1 ? parts.get(0) : new PyNode(Kind.TEMPLATE, "", parts, place);
    }

    /** A form that is not read becomes a format that is not interpreted, since most are only printed. */
    private PyNode field(Matcher field, ScriptLine place) {
        if (field.group(1) == null && field.group().length() == 2) {
            return PyNode.of(Kind.TEXT, field.group().substring(1), place);
        }
        if (field.group(1) != null && !"!r".equals(field.group(2))) {
            try {
                PyTokens inner = new PyTokens("(" + field.group(1) + ")", place, limits);
                return PyNode.of(
                        Kind.FIELD,
                        requireNonNullElse(field.group(3), ""),
                        place,
                        new PyExpressionParser(inner, limits).expression());
            } catch (BadInputException e) {
                limits.handle(1000);
            }
        }
        return PyNode.of(Kind.FIELD, "?", place, nothing());
    }
}
