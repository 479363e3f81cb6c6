package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.importers.internal.script.PyNode.Kind;
import io.dbdyno.importers.internal.script.PyValues.Box;
import io.dbdyno.importers.internal.script.PyValues.Outside;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Python's calls: of the script's own functions, of HammerDB's commands, and of what is never run. */
final class PyCalls {
    /** A function of the script. */
    static final class Defined {
        private final PyNode node;
        private final PyScope scope;
        private final Map<String, Object> defaults = new HashMap<>();
        private boolean calledInDoubt;

        Defined(PyNode node, PyScope scope) {
            this.node = node;
            this.scope = scope;
        }
    }

    private final Python python;
    private final PyEvaluator evaluator;
    private final PyValues values;
    private final PyLibrary library;
    private final PyMethods methods;
    private final ScriptContext context;
    private final ScriptLimits limits;
    private final Tcl tcl;

    PyCalls(Python python, PyEvaluator evaluator) {
        this.python = python;
        this.evaluator = evaluator;
        context = python.context;
        limits = context.limits();
        values = python.values;
        library = new PyLibrary(context, values);
        methods = new PyMethods(limits, values, evaluator);
        tcl = new Tcl(context);
    }

    Defined define(PyNode node, PyScope scope) {
        Unknown why = context.control().doubt();
        Defined function = new Defined(node, scope);
        node.from(1).stream()
                .filter(parameter ->
                        parameter.is(Kind.KEYWORD) && !parameter.part(0).is(Kind.NOTHING))
                .forEach(parameter ->
                        function.defaults.put(parameter.text(), evaluator.value(parameter.part(0), scope)));
        if (why != null) {
            // Its name becomes unknown, so no later call would be followed.
            mayCall(function, why);
        }
        return function;
    }

    Object call(PyNode node, PyScope scope) {
        PyNode callee = node.part(0);
        boolean dotted = callee.is(Kind.ATTRIBUTE);
        Object target = evaluator.value(dotted ? callee.part(0) : callee, scope);
        Map<String, Object> named = new LinkedHashMap<>();
        List<Object> arguments = new ArrayList<>();
        Object spread = context.control().settle(() -> {
            for (PyNode argument : node.from(1)) {
                if (argument.is(Kind.KEYWORD)) {
                    named.put(argument.text(), evaluator.value(argument.part(0), scope));
                } else if (argument.is(Kind.STAR) && argument.text().equals("**")) {
                    evaluator
                            .pairs(evaluator.value(argument.part(0), scope))
                            .forEach(pair -> named.put(values.string(pair.items.get(0)), pair.items.get(1)));
                } else {
                    arguments.addAll(evaluator.all(List.of(argument), scope));
                    limits.size(arguments.size());
                }
            }
            return true;
        });
        limits.at(node.place());
        Object function = dotted && target instanceof Outside ? evaluator.attribute(target, callee.text()) : target;
        if (function instanceof Outside || function instanceof Unknown) {
            context.hammer()
                    .outside(function instanceof Outside outside ? outside.name() : "", words(arguments, named));
        }
        if (spread instanceof Unknown why) {
            return notRun(why, List.of(function));
        }
        if (function instanceof Outside outside) {
            return outside(outside.name(), arguments, named, scope);
        }
        if (function instanceof Defined defined && !dotted) {
            return invoke(defined, bind(defined, arguments, named));
        }
        if (dotted && !(target instanceof Unknown)) {
            return methods.call(target, callee.text(), arguments, named);
        }
        arguments.addAll(named.values());
        return notRun(
                target instanceof Unknown why ? why : limits.unknown("it calls what is not a function"), arguments);
    }

    private List<Object> words(List<Object> arguments, Map<String, Object> named) {
        return Stream.concat(arguments.stream(), named.values().stream())
                .flatMap(value -> value instanceof Box box ? box.items.stream() : Stream.of(value))
                .filter(value -> value instanceof String || value instanceof Number)
                .toList();
    }

    private Object outside(String name, List<Object> arguments, Map<String, Object> named, PyScope scope) {
        if (HammerCommands.has(name)) {
            boolean password =
                    arguments.size() == 3 && arguments.get(1) instanceof String key && HammerOptions.isSecret(key);
            return context.hammer()
                    .call(
                            name,
                            arguments.stream()
                                    .map(value -> password && value instanceof PyValues.None
                                            ? value
                                            : context.control().settle(() -> values.text(value)))
                                    .toList());
        }
        if (name.equals("tclpy.eval") && arguments.size() == 1) {
            return tcl.run(new TclCall.Argument(
                    context.control().settle(() -> values.string(arguments.get(0))), limits.place(), null));
        }
        Unknown why = limits.unknown("dbdyno does not run " + context.warnings().quoted(limits.place(), name));
        if (List.of("exec", "eval", "source", "globals").contains(name)) {
            scope.forget(why, limits);
            context.hammer().unread(why);
        } else if (name.endsWith("load_dotenv") || name.matches("os\\.environ\\.(update|pop|clear)")) {
            context.environment().cloud(why);
        } else if (name.equals("dict") && arguments.isEmpty()) {
            return evaluator.dict(named.entrySet().stream()
                    .map(entry -> values.tuple(List.of(entry.getKey(), entry.getValue())))
                    .toList());
        } else if (HammerCommands.DECIDING.matcher(name).find()) {
            throw limits.place()
                    .error(
                            "one of HammerDB's commands is called in a way that dbdyno does not interpret.",
                            "Call it by its plain name, in lower case.");
        }
        return library.call(name, arguments, named)
                .orElseGet(() -> notRun(
                        why,
                        Stream.concat(arguments.stream(), named.values().stream())
                                .toList()));
    }

    /** What is not run may change the lists that it is given, and call the functions. */
    private Object notRun(Unknown why, List<Object> arguments) {
        for (Object argument : arguments) {
            if (argument instanceof Box box && !box.is(Kind.TUPLE)) {
                box.spoiled = why;
            } else if (argument instanceof Defined function) {
                mayCall(function, why);
            } else if (argument instanceof Outside outside
                    && HammerCommands.DECIDING.matcher(outside.name()).find()) {
                throw why.reached(limits.place(), "what " + outside.name() + " is called with");
            }
        }
        throw new Signal.Undecided(why);
    }

    private void mayCall(Defined function, Unknown why) {
        Map<String, Object> bound = new HashMap<>();
        function.node
                .from(1)
                .forEach(parameter -> bound.put((parameter.is(Kind.STAR) ? parameter.part(0) : parameter).text(), why));
        context.control().perhaps(why, () -> invoke(function, bound));
    }

    private Object invoke(Defined function, Map<String, Object> bound) {
        Unknown why = context.control().doubt();
        boolean before = function.calledInDoubt;
        if (why != null && before) {
            return why;
        }
        PyScope scope = new PyScope(function.scope);
        bound.forEach(scope::put);
        function.calledInDoubt = why != null;
        try {
            return context.control().call(() -> {
                python.execute(function.node.part(0), scope);
                return PyValues.NONE;
            });
        } finally {
            function.calledInDoubt = before;
        }
    }

    private Map<String, Object> bind(Defined function, List<Object> arguments, Map<String, Object> named) {
        Map<String, Object> bound = new HashMap<>();
        Deque<Object> rest = new ArrayDeque<>(arguments);
        boolean complete = true;
        for (PyNode parameter : function.node.from(1)) {
            limits.step();
            String name = parameter.text();
            if (name.equals("*")) {
                bound.put(parameter.part(0).text(), values.tuple(List.copyOf(rest)));
                rest.clear();
            } else if (name.equals("**")) {
                bound.put(
                        parameter.part(0).text(),
                        evaluator.dict(named.entrySet().stream()
                                .map(entry -> values.tuple(List.of(entry.getKey(), entry.getValue())))
                                .toList()));
                named.clear();
            } else {
                Object value = !rest.isEmpty()
                        ? rest.pop()
                        : named.containsKey(name) ? named.remove(name) : function.defaults.get(name);
                complete &= value != null;
                bound.put(name, requireNonNullElse(value, PyValues.NONE));
            }
        }
        if (!complete || !rest.isEmpty() || !named.isEmpty()) {
            throw PyTokens.invalid(limits.place(), "the arguments are not those that the function takes");
        }
        return bound;
    }
}
