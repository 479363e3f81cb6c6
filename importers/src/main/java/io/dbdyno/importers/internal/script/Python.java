package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.dbdyno.importers.internal.script.PyNode.Kind;
import io.dbdyno.importers.internal.script.PyValues.Box;
import io.dbdyno.importers.internal.script.Signal.Jump;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Interprets Python's statements. */
final class Python {
    private static final Set<String> STANDARD =
            Set.of("os", "sys", "time", "math", "datetime", "subprocess", "json", "re", "multiprocessing", "tclpy");
    private static final Map<String, String> PARENTS =
            Map.of("KeyError", "LookupError", "IndexError", "LookupError", "ZeroDivisionError", "ArithmeticError");

    final ScriptContext context;
    final PyValues values;
    private final PyEvaluator evaluator;
    private final ScriptLimits limits;
    private final ControlFlow control;

    Python(ScriptContext context) {
        this.context = context;
        limits = context.limits();
        control = context.control();
        values = new PyValues(context);
        evaluator = new PyEvaluator(this);
    }

    Object run(String text, ScriptLine start) {
        if (text.startsWith("!")) {
            context.warnings().add(start + ": the line lacks its #, and is passed over.");
        }
        PyScope module = new PyScope(null);
        module.put("__name__", "__main__");
        execute(new PyParser(text.startsWith("!") ? "#" + text : text, start, limits).module(), module);
        return "";
    }

    void execute(PyNode node, PyScope scope) {
        limits.at(node.place());
        limits.step();
        switch (node.kind()) {
            case BLOCK ->
                limits.nested(() -> {
                    node.parts().forEach(part -> execute(part, scope));
                    return node;
                });
            case UPDATE -> update(node, scope);
            case IF -> branch(node, 0, scope);
            case WHILE ->
                when(
                        control.loop(
                                () -> evaluator.test(node.part(0), scope),
                                () -> execute(node.part(1), scope),
                                () -> {},
                                false),
                        () -> execute(node.part(2), scope));
            case FOR ->
                when(forEach(node, scope, () -> execute(node.part(2), scope)), () -> execute(node.part(3), scope));
            case TRY -> attempt(node, scope);
            case IMPORT -> load(node, scope);
            case SIMPLE -> simple(node.text(), node.part(0), scope);
            default -> evaluator.value(node, scope);
        }
    }

    void when(Object holds, Runnable code) {
        if (holds instanceof Unknown why) {
            control.perhaps(why, code);
        } else if (holds.equals(true)) {
            code.run();
        }
    }

    private void branch(PyNode node, int from, PyScope scope) {
        for (int at = from; at + 1 < node.parts().size(); at += 2) {
            int body = at + 1;
            Object holds = evaluator.test(node.part(at), scope);
            when(holds, () -> execute(node.part(body), scope));
            if (holds instanceof Unknown why) {
                control.perhaps(
                        why,
                        () -> limits.nested(() -> {
                            branch(node, body + 1, scope);
                            return node;
                        }));
            }
            if (!holds.equals(false)) {
                return;
            }
        }
        execute(node.part(node.parts().size() - 1), scope);
    }

    /** Walks the second part of a loop or clause, with its first as the target. */
    Object forEach(PyNode node, PyScope scope, Runnable body) {
        Object source = evaluator.value(node.part(1), scope);
        Object walked = control.settle(() ->
                source instanceof Box box && box.is(Kind.LIST) ? values.known(box) : values.list(values.items(source)));
        int[] next = {0};
        return control.loop(
                () -> walked instanceof Box box ? requireNonNullElse(box.spoiled, next[0] < box.items.size()) : walked,
                () -> {
                    assign(
                            node.part(0),
                            walked instanceof Box box
                                    ? requireNonNullElseGet(box.spoiled, () -> box.items.get(next[0]++))
                                    : walked,
                            scope);
                    body.run();
                },
                () -> {},
                true);
    }

    void assign(PyNode target, Object value, PyScope scope) {
        switch (target.kind()) {
            case NAME -> scope.put(target.text(), control.assigned(target.text(), value));
            case TUPLE, LIST -> {
                Object all = control.settle(() -> {
                    List<Object> items = values.items(value);
                    if (target.parts().stream().anyMatch(part -> part.is(Kind.STAR))) {
                        throw limits.unsupported("a starred target");
                    }
                    if (items.size() != target.parts().size()) {
                        throw limits.failure("ValueError", "names and values differ in number");
                    }
                    return items;
                });
                for (int at = 0; at < target.parts().size(); at++) {
                    assign(target.part(at), all instanceof List<?> items ? items.get(at) : all, scope);
                }
            }
            case STAR -> assign(target.part(0), value, scope);
            case INDEX, SLICE ->
                store(
                        evaluator.value(target.part(0), scope),
                        target.is(Kind.INDEX)
                                ? evaluator.value(target.part(1), scope)
                                : limits.unknown("dbdyno does not assign to a slice"),
                        value);
            case ATTRIBUTE -> evaluator.value(target.part(0), scope);
            default -> throw PyTokens.invalid(target.place(), "this cannot be assigned to");
        }
    }

    private void store(Object all, Object key, Object value) {
        if (all.equals(PyLibrary.ENVIRON)) {
            if (key instanceof String name) {
                context.environment().put(name, control.assigned(name, control.settle(() -> values.string(value))));
            } else {
                context.environment().cloud(limits.unknown("the script changes the environment"));
            }
        } else if (all instanceof Box box) {
            values.change(box, () -> {
                if (box.is(Kind.DICT)) {
                    values.put(box, key, value);
                } else {
                    box.items.set(values.position(key, box.items.size()), value);
                }
                return PyValues.NONE;
            });
        }
    }

    private void update(PyNode node, PyScope scope) {
        Object before = evaluator.value(node.part(0), scope);
        Object operand = evaluator.value(node.part(1), scope);
        if (before instanceof Box box && !box.is(Kind.TUPLE)) {
            values.change(box, () -> {
                List<Object> after = values.items(values.binary(node.text(), box, operand));
                box.items.clear();
                return box.items.addAll(after);
            });
        } else {
            assign(node.part(0), control.settle(() -> values.binary(node.text(), before, operand)), scope);
        }
    }

    private void load(PyNode node, PyScope scope) {
        String name = node.part(0).text();
        Unknown why = limits.unknown("dbdyno does not read imported modules");
        if (!STANDARD.contains(name.replaceFirst("\\..*", ""))) {
            control.settle(() -> values.known(why));
            if (node.text().equals("*")) {
                scope.forget(why, limits);
            }
        }
        scope.put(node.text(), new PyValues.Outside(name));
    }

    private void simple(String keyword, PyNode operand, PyScope scope) {
        switch (keyword) {
            case "break" -> throw new Jump(Jump.Kind.BREAK, "");
            case "continue" -> throw new Jump(Jump.Kind.CONTINUE, "");
            case "return" -> throw new Jump(Jump.Kind.RETURN, evaluator.value(operand, scope));
            case "raise" -> {
                String type = (operand.is(Kind.CALL) ? operand.part(0) : operand).text();
                if (type.equals("SystemExit")) {
                    throw PyLibrary.exit(operand.parts().stream()
                            .skip(1)
                            .map(part -> evaluator.value(part, scope))
                            .toList());
                }
                throw raised(type);
            }
            case "assert" -> {
                if (evaluator.test(operand, scope).equals(false)) {
                    throw raised("AssertionError");
                }
            }
            case "global" -> each(operand).forEach(name -> scope.declareGlobal(name.text()));
            case "del" ->
                each(operand).forEach(target -> {
                    Unknown gone = limits.unknown("the script deletes it");
                    assign(
                            target.is(Kind.INDEX) && evaluator.value(target.part(0), scope) instanceof Box
                                    ? new PyNode(Kind.SLICE, "", target.parts(), target.place())
                                    : target,
                            gone,
                            scope);
                });
            default -> {
                /* pass */
            }
        }
    }

    private Signal raised(String type) {
        return new Signal.Failure(limits.unknown("the script raises an error"), type, true);
    }

    private static List<PyNode> each(PyNode node) {
        return node.is(Kind.TUPLE) ? node.parts() : List.of(node);
    }

    private void attempt(PyNode node, PyScope scope) {
        try {
            if (node.from(3).isEmpty()) {
                execute(node.part(0), scope);
            } else {
                handle(node, scope);
            }
        } catch (Jump | Signal.Failure e) {
            execute(node.part(2), scope);
            throw e;
        }
        execute(node.part(2), scope);
    }

    private void handle(PyNode node, PyScope scope) {
        boolean survives = !node.from(3).stream().allMatch(handler -> givesUp(handler.part(1)));
        Object outcome = control.attempt(survives, () -> execute(node.part(0), scope));
        for (PyNode handler : node.from(3)) {
            Runnable code = () -> {
                scope.put(handler.text(), limits.unknown("dbdyno does not know an error's text"));
                execute(handler.part(1), scope);
            };
            if (outcome instanceof Unknown why && survives) {
                control.perhaps(why, code);
            } else if (outcome instanceof Signal.Failure failure
                    && each(handler.part(0)).stream()
                            .anyMatch(type -> type.text().matches("(Base)?Exception")
                                    || type.text().equals(failure.type)
                                    || type.text().equals(PARENTS.get(failure.type)))) {
                code.run();
                return;
            }
        }
        if (outcome instanceof Signal.Failure failure) {
            throw failure;
        }
        when(survives ? outcome : true, () -> execute(node.part(1), scope));
    }

    /** Whether a handler ends the script, so that nothing is measured unless the block succeeds. */
    private static boolean givesUp(PyNode block) {
        PyNode last = block.is(Kind.BLOCK) && !block.parts().isEmpty()
                ? block.part(block.parts().size() - 1)
                : block;
        return (last.is(Kind.SIMPLE) && last.text().equals("raise"))
                || (last.is(Kind.CALL) && last.part(0).text().matches("exit|quit"));
    }
}
