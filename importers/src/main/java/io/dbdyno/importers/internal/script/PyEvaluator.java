package io.dbdyno.importers.internal.script;

import io.dbdyno.importers.internal.script.PyNode.Kind;
import io.dbdyno.importers.internal.script.PyValues.Box;
import io.dbdyno.importers.internal.script.PyValues.Outside;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Evaluates Python's expressions. */
final class PyEvaluator {
    private final Python python;
    private final PyValues values;
    private final PyCalls calls;
    private final ScriptLimits limits;
    private final ControlFlow control;
    private final Environment environment;

    PyEvaluator(Python python) {
        this.python = python;
        values = python.values;
        limits = python.context.limits();
        control = python.context.control();
        environment = python.context.environment();
        calls = new PyCalls(python, this);
    }

    Object value(PyNode node, PyScope scope) {
        limits.at(node.place());
        limits.step();
        return limits.nested(() -> control.settle(() -> evaluate(node, scope)));
    }

    /** True, false or unknown. */
    Object test(PyNode node, PyScope scope) {
        return values.truth(value(node, scope));
    }

    private Object evaluate(PyNode node, PyScope scope) {
        return switch (node.kind()) {
            case NAME ->
                switch (node.text()) {
                    case "True" -> true;
                    case "False" -> false;
                    case "None" -> PyValues.NONE;
                    default -> scope.get(node.text());
                };
            case NOTHING -> PyValues.NONE;
            case TEXT -> node.text();
            case NUMBER ->
                python.context.arithmetic().parse(node.text()).orElseThrow(() -> limits.unsupported("this number"));
            case TEMPLATE ->
                limits.join(all(node.parts(), scope).stream().map(values::text).toList(), "");
            case FIELD -> values.format(value(node.part(0), scope), node.text());
            case LIST, TUPLE, SET -> new Box(node.kind(), all(node.parts(), scope));
            case DICT -> dict(all(node.parts(), scope));
            case COMPREHENSION -> comprehension(node, new PyScope(scope));
            case UNARY -> unary(node.text(), value(node.part(0), scope));
            case BINARY -> values.binary(node.text(), value(node.part(0), scope), value(node.part(1), scope));
            case LOGICAL -> logical(node, scope);
            case COMPARISON -> comparison(node, scope);
            case CONDITIONAL -> conditional(node, scope);
            case ATTRIBUTE -> attribute(value(node.part(0), scope), node.text());
            case INDEX -> index(value(node.part(0), scope), value(node.part(1), scope));
            case SLICE -> values.slice(value(node.part(0), scope), all(node.from(1), scope));
            case FUNCTION -> calls.define(node, scope);
            case CALL -> calls.call(node, scope);
            case ASSIGN -> {
                Object value = value(node.part(0), scope);
                node.from(1).forEach(target -> python.assign(target, value, scope));
                yield value;
            }
            default -> throw PyTokens.invalid(node.place(), "something does not belong here");
        };
    }

    /** The values, with starred ones spread out. A dict spreads into pairs. */
    List<Object> all(List<PyNode> nodes, PyScope scope) {
        List<Object> each = nodes.stream()
                .map(node -> value(node.is(Kind.STAR) ? node.part(0) : node, scope))
                .toList();
        List<Object> all = new ArrayList<>();
        for (int at = 0; at < nodes.size(); at++) {
            Object value = each.get(at);
            all.addAll(
                    !nodes.get(at).is(Kind.STAR)
                            ? List.of(value)
                            : nodes.get(at).text().equals("*") ? values.items(value) : pairs(value));
            limits.size(all.size());
        }
        return all;
    }

    List<Box> pairs(Object dict) {
        return values.items(dict).stream()
                .map(key -> values.tuple(List.of(key, values.index(dict, key))))
                .toList();
    }

    Box dict(List<?> pairs) {
        Box dict = new Box(Kind.DICT, List.of());
        pairs.forEach(pair -> values.put(dict, values.index(pair, 0L), values.index(pair, 1L)));
        return dict;
    }

    private Object comprehension(PyNode node, PyScope scope) {
        Box made = values.list(List.of());
        clause(node, 1, scope, () -> {
            Object item = value(node.part(0), scope);
            values.change(made, () -> made.items.add(item));
        });
        return made;
    }

    private void clause(PyNode node, int at, PyScope scope, Runnable emit) {
        Runnable rest = () -> limits.nested(() -> {
            clause(node, at + 1, scope, emit);
            return node;
        });
        if (at == node.parts().size()) {
            emit.run();
        } else if (node.part(at).is(Kind.FOR)) {
            python.forEach(node.part(at), scope, rest);
        } else {
            python.when(test(node.part(at).part(0), scope), rest);
        }
    }

    private Object unary(String operator, Object operand) {
        if (operator.equals("not")) {
            return values.known(values.truth(operand)).equals(false);
        }
        return values.binary(operator.equals("+") ? "+" : "-", operator.equals("~") ? -1L : 0L, operand);
    }

    private Object logical(PyNode node, PyScope scope) {
        Object left = value(node.part(0), scope);
        Object holds = values.truth(left);
        if (holds instanceof Unknown why) {
            control.perhaps(why, () -> value(node.part(1), scope));
            return why;
        }
        return holds.equals(node.text().equals("or")) ? left : value(node.part(1), scope);
    }

    private Object conditional(PyNode node, PyScope scope) {
        Object holds = test(node.part(0), scope);
        if (holds instanceof Unknown why) {
            node.from(1).forEach(arm -> control.perhaps(why, () -> value(arm, scope)));
            return why;
        }
        return value(node.part(holds.equals(true) ? 1 : 2), scope);
    }

    private boolean comparison(PyNode node, PyScope scope) {
        Object left = value(node.part(0), scope);
        for (PyNode next : node.from(1)) {
            Object right = value(next.part(0), scope);
            boolean looksUp = right.equals(PyLibrary.ENVIRON) && next.text().endsWith("in");
            boolean holds = looksUp
                    ? Optional.ofNullable(environment.get(values.string(left)))
                                    .map(values::known)
                                    .isPresent()
                            == next.text().equals("in")
                    : values.relate(next.text(), left, right);
            if (!holds) {
                return false;
            }
            left = right;
        }
        return true;
    }

    Object attribute(Object owner, String name) {
        if (owner instanceof Outside outside) {
            return new Outside(limits.sized(outside.name() + "." + name));
        }
        if (owner instanceof Box box) {
            box.spoiled = limits.unknown("dbdyno does not interpret a method that is kept for later");
        }
        values.known(owner);
        throw limits.unsupported("attributes");
    }

    private Object index(Object all, Object key) {
        if (!all.equals(PyLibrary.ENVIRON)) {
            return values.index(all, key);
        }
        Object value = environment.get(values.string(key));
        if (value == null) {
            throw new Signal.Failure(Environment.unset(limits.place(), values.string(key)), "KeyError", false);
        }
        return value;
    }
}
