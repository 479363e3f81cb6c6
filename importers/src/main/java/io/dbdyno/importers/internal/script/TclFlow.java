package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNull;

import io.dbdyno.importers.internal.script.Signal.Jump;
import io.dbdyno.importers.internal.script.TclCall.Argument;
import io.dbdyno.importers.internal.source.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tcl's conditions, loops, procedures and errors. */
final class TclFlow {
    static final Set<String> COMMANDS = Set.of(
            "if",
            "switch",
            "while",
            "for",
            "foreach",
            "lmap",
            "proc",
            "catch",
            "try",
            "break",
            "continue",
            "return",
            "exit",
            "quit",
            "error",
            "throw",
            "eval",
            "uplevel",
            "source",
            "after",
            "vwait");

    private record Procedure(List<String> parameters, Argument body) {}

    private final Tcl tcl;
    private final ControlFlow control;
    private final ScriptLimits limits;
    private final Map<String, Procedure> procedures = new HashMap<>();
    private final Set<String> calledInDoubt = new HashSet<>();

    TclFlow(Tcl tcl) {
        this.tcl = tcl;
        control = tcl.context.control();
        limits = tcl.context.limits();
    }

    Object run(TclCall call) {
        return switch (call.name()) {
            case "if" -> branch(call, 0);
            case "switch" -> choose(call);
            case "while" -> repeat(call.argument(0), call.argument(1), () -> {});
            case "for" -> {
                tcl.run(call.argument(0));
                yield repeat(call.argument(1), call.argument(3), () -> tcl.run(call.argument(2)));
            }
            case "foreach", "lmap" -> forEach(call);
            case "proc" -> define(call);
            case "catch" -> trap(call);
            case "try" -> attempt(call);
            case "break" -> throw new Jump(Jump.Kind.BREAK, "");
            case "continue" -> throw new Jump(Jump.Kind.CONTINUE, "");
            case "return" ->
                throw call.is(0, "-code") && call.is(1, "error")
                        ? raised()
                        : new Jump(Jump.Kind.RETURN, call.size() % 2 == 0 ? "" : call.value(call.size() - 1));
            case "exit", "quit" ->
                throw new Jump(
                        call.size() == 0 || call.is(0, "0") || call.value(0) instanceof Unknown
                                ? Jump.Kind.EXIT
                                : Jump.Kind.ABORT,
                        "");
            case "error", "throw" -> throw raised();
            case "eval" -> tcl.run(tcl.joined(call, 0));
            case "uplevel" ->
                call.size() > 1 && call.value(0).toString().matches("#?\\d+")
                        ? tcl.variables.atLevel(call.text(0), () -> tcl.run(tcl.joined(call, 1)))
                        : tcl.variables.atLevel("1", () -> tcl.run(tcl.joined(call, 0)));
            case "source" -> source(call.value(call.size() - 1));
            case "after" -> after(call);
            default -> {
                if (call.is(0, "forever") && tcl.variables.find("::forever") == null) {
                    throw new Jump(Jump.Kind.EXIT, "");
                }
                yield "";
            }
        };
    }

    private Signal raised() {
        return new Signal.Failure(limits.unknown("the script raises an error"), "", true);
    }

    private Object branch(TclCall call, int from) {
        for (int at = from; at < call.size(); ) {
            if (at > 0 && !call.is(at, "elseif")) {
                int last = call.is(at, "else") ? at + 1 : at;
                if (last + 1 < call.size()) {
                    throw limits.place()
                            .error("not valid Tcl: words follow the last body of 'if'.", "Check its elseif and else.");
                }
                return tcl.run(call.argument(last));
            }
            int condition = at == 0 ? 0 : at + 1;
            int body = condition + (call.is(condition + 1, "then") ? 2 : 1);
            Argument then = call.argument(body);
            Object holds = tcl.test(call.argument(condition));
            if (holds instanceof Unknown why) {
                control.perhaps(why, () -> tcl.run(then));
                control.perhaps(why, () -> limits.nested(() -> branch(call, body + 1)));
                return why;
            }
            if (holds.equals(true)) {
                return tcl.run(then);
            }
            at = body + 1;
        }
        return "";
    }

    private Object choose(TclCall call) {
        int at = 0;
        Set<String> options = new HashSet<>();
        while (at + 2 < call.size()
                && call.value(at) instanceof String option
                && option.startsWith("-")
                && !options.contains("--")) {
            options.add(option);
            at++;
        }
        if (call.value(call.size() - 1) instanceof Unknown why) {
            return tcl.unread(why);
        }
        List<Argument> arms = call.size() == at + 2
                ? tcl.lists.arguments(call.argument(at + 1))
                : call.arguments().stream().skip(at + 1L).toList();
        Object subject = Set.of("-exact", "-glob", "-nocase", "--").containsAll(options)
                ? call.value(at)
                : limits.unknown("dbdyno does not interpret this form of 'switch'");
        Object verdict = Stream.concat(
                        Stream.of(subject),
                        IntStream.range(0, arms.size() / 2)
                                .mapToObj(arm -> arms.get(arm * 2).value()))
                .filter(Unknown.class::isInstance)
                .findFirst()
                .orElse(false);
        for (int arm = 0; arm + 1 < arms.size(); arm += 2) {
            Argument body = arms.get(arm + 1);
            if (verdict.equals(false)) {
                UnaryOperator<String> fold = text -> options.contains("-nocase") ? text.toLowerCase(Locale.ROOT) : text;
                String pattern = arms.get(arm).value().toString();
                verdict = pattern.equals("default") && arm + 2 == arms.size()
                        ? true
                        : control.settle(() -> options.contains("-glob")
                                ? TclTexts.matches(fold.apply(pattern), fold.apply(subject.toString()), limits)
                                : fold.apply(pattern).equals(fold.apply(subject.toString())));
            }
            if (body.value().equals("-")) {
                continue;
            }
            if (verdict instanceof Unknown why) {
                control.perhaps(why, () -> tcl.run(body));
            } else if (verdict.equals(true)) {
                return tcl.run(body);
            }
        }
        return verdict instanceof Unknown ? verdict : "";
    }

    private Object repeat(Argument condition, Argument body, Runnable next) {
        control.loop(() -> tcl.test(condition), () -> tcl.run(body), next, false);
        return "";
    }

    Object forEntries(TclCall call) {
        return forEach(new TclCall("foreach", call.arguments().subList(1, call.size()), limits));
    }

    private Object forEach(TclCall call) {
        Argument body = call.argument(Math.max(2, (call.size() - 1) / 2 * 2));
        Map<List<String>, Iterator<String>> walks = new LinkedHashMap<>();
        Object known = control.settle(() -> {
            for (int at = 0; at + 2 < call.size(); at += 2) {
                walks.put(tcl.lists.split(tcl.name(call, at)), Collections.emptyIterator());
            }
            for (int at = 0; at + 2 < call.size(); at += 2) {
                walks.put(
                        tcl.lists.split(call.text(at)),
                        tcl.lists.split(call.text(at + 1)).iterator());
            }
            return true;
        });
        List<Object> results = new ArrayList<>();
        Object whole = control.loop(
                () -> known instanceof Unknown ? known : walks.values().stream().anyMatch(Iterator::hasNext),
                () -> {
                    walks.forEach((names, items) -> names.forEach(name -> {
                        limits.step();
                        tcl.variables.set(name, items.hasNext() ? items.next() : "");
                    }));
                    results.add(control.assigned("", tcl.run(body)));
                },
                () -> {},
                true);
        return !call.name().equals("lmap")
                ? ""
                : whole instanceof Unknown
                        ? whole
                        : tcl.lists.join(results.stream().map(TclCall::known).toList());
    }

    private Object define(TclCall call) {
        Unknown why = control.doubt();
        Argument body = call.argument(2);
        procedures.put(
                call.text(0).replaceFirst("^::", ""),
                new Procedure(
                        tcl.lists.split(call.text(1)),
                        why != null && defines(call.text(0)) ? new Argument(why, body.place(), null) : body));
        return "";
    }

    boolean defines(String name) {
        return procedures.containsKey(name);
    }

    Object invoke(TclCall call) {
        Procedure procedure = requireNonNull(procedures.get(call.name()));
        Map<String, Object> bound = bind(procedure.parameters(), call);
        Unknown why = control.doubt();
        // A procedure that polls by calling itself is followed once, with nothing known of its arguments.
        if (why != null && !calledInDoubt.add(call.name())) {
            return why;
        }
        bound.replaceAll((name, value) -> why == null ? value : why);
        try {
            return tcl.variables.inNewFrame(bound, () -> control.call(() -> tcl.run(procedure.body())));
        } finally {
            if (why != null) {
                calledInDoubt.remove(call.name());
            }
        }
    }

    private Map<String, Object> bind(List<String> parameters, TclCall call) {
        Map<String, Object> bound = new HashMap<>();
        for (int at = 0; at < parameters.size(); at++) {
            List<String> parameter = tcl.lists.split(parameters.get(at));
            int from = at;
            if (parameter.equals(List.of("args")) && at == parameters.size() - 1) {
                bound.put("args", control.settle(() -> tcl.lists.join(call.texts(from))));
                return bound;
            }
            if (!parameter.isEmpty() && (at < call.size() || parameter.size() > 1)) {
                bound.put(parameter.get(0), at < call.size() ? call.value(at) : parameter.get(1));
            }
        }
        if (bound.size() != parameters.size() || call.size() > parameters.size()) {
            throw limits.place()
                    .error("not valid Tcl: the procedure is given the wrong number of arguments.", "Correct the call.");
        }
        return bound;
    }

    private Object trap(TclCall call) {
        Unknown message = limits.unknown("dbdyno does not know an error's text");
        List<Object> result = new ArrayList<>(List.of(message));
        Object outcome = control.attempt(true, () -> result.set(0, tcl.run(call.argument(0))));
        for (int at = 1; at < call.size(); at++) {
            tcl.variables.set(
                    tcl.name(call, at), outcome instanceof Unknown ? outcome : at == 1 ? result.get(0) : message);
        }
        return outcome instanceof Unknown ? outcome : outcome.equals(true) ? "0" : "1";
    }

    private Object attempt(TclCall call) {
        boolean closes = call.size() > 2 && call.is(call.size() - 2, "finally");
        int end = call.size() - (closes ? 2 : 0);
        Object result;
        try {
            result = end == 1 ? tcl.run(call.argument(0)) : handled(call, end);
        } catch (Jump | Signal.Failure e) {
            if (closes) {
                tcl.run(call.argument(end + 1));
            }
            throw e;
        }
        if (closes) {
            tcl.run(call.argument(end + 1));
        }
        return result;
    }

    private Object handled(TclCall call, int end) {
        Unknown result = limits.unknown("dbdyno does not interpret the result of 'try'");
        Object outcome = control.attempt(true, () -> tcl.run(call.argument(0)));
        for (int at = 1; at < end; at += 4) {
            Argument body = call.argument(at + 3);
            tcl.lists.split(tcl.name(call, at + 2)).forEach(name -> tcl.variables.set(name, result));
            if (outcome instanceof Unknown || (call.is(at, "trap") && !outcome.equals(true))) {
                control.perhaps(outcome instanceof Unknown why ? why : result, () -> tcl.run(body));
            } else if (call.is(at + 1, outcome.equals(true) ? "ok" : "error")) {
                return tcl.run(body);
            }
        }
        return result;
    }

    private Object source(Object path) {
        Optional<Source> given = path instanceof String text ? tcl.context.source(text) : Optional.empty();
        if (given.isEmpty()) {
            throw new Signal.Undecided(
                    (Unknown) tcl.unread(limits.unknown("a sourced file is read only when 'import' is given it too")));
        }
        return control.call(() ->
                tcl.run(given.get().text(), new ScriptLine(given.get().file().toString(), 1)));
    }

    /** Whether a delayed script ever runs depends on the event loop. */
    private Object after(TclCall call) {
        Unknown why = limits.unknown("dbdyno does not wait for 'after'");
        if (call.size() > 1 && !call.is(0, "cancel") && !call.is(0, "info")) {
            control.perhaps(why, () -> tcl.variables.atLevel("#0", () -> tcl.run(tcl.joined(call, 1))));
        }
        return why;
    }
}
