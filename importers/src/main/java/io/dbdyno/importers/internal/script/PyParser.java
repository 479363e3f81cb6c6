package io.dbdyno.importers.internal.script;

import io.dbdyno.importers.internal.script.PyNode.Kind;
import io.dbdyno.importers.internal.script.PyTokens.Lexeme;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** Reads Python's statements. */
final class PyParser {
    private static final Set<String> SIMPLE =
            Set.of("pass", "break", "continue", "return", "raise", "assert", "global", "del");

    private final PyTokens in;
    private final PyExpressionParser expressions;
    private final ScriptLimits limits;

    PyParser(String text, ScriptLine start, ScriptLimits limits) {
        this.limits = limits;
        in = new PyTokens(text, start, limits);
        expressions = new PyExpressionParser(in, limits);
    }

    PyNode module() {
        return statements(Lexeme.END);
    }

    private PyNode statements(Lexeme end) {
        ScriptLine place = in.peek().place();
        List<PyNode> all = new ArrayList<>();
        while (!in.accept(end)) {
            all.add(statement());
        }
        return new PyNode(Kind.BLOCK, "", all, place);
    }

    private PyNode block() {
        limits.at(in.peek().place());
        in.expect(":");
        if (!in.accept(Lexeme.NEWLINE)) {
            return line();
        }
        in.expect(Lexeme.INDENT);
        return limits.nested(() -> statements(Lexeme.DEDENT));
    }

    private PyNode optional(String keyword) {
        return in.accept(keyword)
                ? block()
                : PyNode.of(Kind.BLOCK, "", in.peek().place());
    }

    private PyNode statement() {
        ScriptLine place = in.peek().place();
        List<PyNode> parts = new ArrayList<>();
        if (in.accept("if")) {
            do {
                parts.add(expressions.expression());
                parts.add(block());
            } while (in.accept("elif"));
            parts.add(optional("else"));
            return new PyNode(Kind.IF, "", parts, place);
        }
        if (in.accept("while")) {
            return PyNode.of(Kind.WHILE, "", place, expressions.expression(), block(), optional("else"));
        }
        if (in.accept("for")) {
            PyNode targets = expressions.targets();
            in.expect("in");
            return PyNode.of(Kind.FOR, "", place, targets, expressions.several(), block(), optional("else"));
        }
        if (in.accept("def")) {
            PyNode name = PyNode.of(Kind.NAME, in.expect(Lexeme.NAME), place);
            in.expect("(");
            parts.addAll(expressions.parameters(")"));
            if (in.accept("->")) {
                expressions.expression();
            }
            parts.add(0, block());
            return PyNode.of(Kind.ASSIGN, "", place, new PyNode(Kind.FUNCTION, "", parts, place), name);
        }
        if (in.accept("with")) {
            do {
                PyNode value = expressions.expression();
                parts.add(in.accept("as") ? PyNode.of(Kind.ASSIGN, "", place, value, expressions.expression()) : value);
            } while (in.accept(","));
            parts.add(block());
            return new PyNode(Kind.BLOCK, "", parts, place);
        }
        if (in.sees("class") || in.sees("@") || in.sees("nonlocal")) {
            throw PyTokens.invalid(place, "classes, decorators and nonlocal are not interpreted");
        }
        return in.accept("try") ? attempt(place) : line();
    }

    private PyNode attempt(ScriptLine place) {
        PyNode body = block();
        List<PyNode> parts = new ArrayList<>();
        while (in.accept("except")) {
            PyNode types = in.sees(":") ? PyNode.of(Kind.NAME, "BaseException", place) : expressions.expression();
            parts.add(PyNode.of(Kind.HANDLER, in.accept("as") ? in.expect(Lexeme.NAME) : "", place, types, block()));
        }
        parts.addAll(0, List.of(body, optional("else"), optional("finally")));
        return new PyNode(Kind.TRY, "", parts, place);
    }

    private PyNode line() {
        ScriptLine place = in.peek().place();
        List<PyNode> all = new ArrayList<>();
        do {
            all.add(small());
        } while (in.accept(";") && !in.sees(Lexeme.NEWLINE));
        in.expect(Lexeme.NEWLINE);
        return all.size() == 1 ? all.get(0) : new PyNode(Kind.BLOCK, "", all, place);
    }

    private PyNode small() {
        ScriptLine place = in.peek().place();
        if (in.sees("import") || in.sees("from")) {
            return imports(place);
        }
        if (in.sees(Lexeme.NAME) && SIMPLE.contains(in.peek().text())) {
            String keyword = in.take().text();
            PyNode operand = in.sees(Lexeme.NEWLINE) || in.sees(";")
                    ? expressions.nothing()
                    : keyword.equals("assert") ? expressions.expression() : expressions.several();
            if (in.accept("from") || in.accept(",")) {
                expressions.expression();
            }
            return PyNode.of(Kind.SIMPLE, keyword, place, operand);
        }
        List<PyNode> parts = new ArrayList<>(List.of(expressions.several()));
        if (in.accept(":")) {
            expressions.expression();
        } else if (in.sees(Lexeme.MARK) && in.peek().text().matches("[-+*/%&|^<>]+=")) {
            return PyNode.of(
                    Kind.UPDATE, in.take().text().replace("=", ""), place, parts.get(0), expressions.several());
        }
        while (in.accept("=")) {
            parts.add(expressions.several());
        }
        parts.add(0, parts.remove(parts.size() - 1));
        return parts.size() == 1 ? parts.get(0) : new PyNode(Kind.ASSIGN, "", parts, place);
    }

    private PyNode imports(ScriptLine place) {
        String module = in.accept("from") ? dotted() + "." : "";
        in.expect("import");
        boolean bracketed = in.accept("(");
        List<PyNode> all = new ArrayList<>();
        do {
            String name = in.accept("*") ? "*" : dotted();
            String first = name.replaceFirst("\\..*", "");
            boolean renamed = in.accept("as");
            all.add(PyNode.of(
                    Kind.IMPORT,
                    renamed ? in.expect(Lexeme.NAME) : first,
                    place,
                    PyNode.of(Kind.TEXT, module + (renamed ? name : first), place)));
        } while (in.accept(",") && !in.sees(")"));
        if (bracketed) {
            in.expect(")");
        }
        return new PyNode(Kind.BLOCK, "", all, place);
    }

    private String dotted() {
        StringJoiner name = new StringJoiner(".");
        do {
            name.add(in.expect(Lexeme.NAME));
        } while (in.accept("."));
        return name.toString();
    }
}
