package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNullElse;

import io.dbdyno.importers.internal.script.TclCall.Argument;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Interprets Tcl. A value is text or an {@link Unknown}; a command that would touch anything outside gives an unknown. */
final class Tcl {
    /** They neither fail nor give anything. */
    private static final Set<String> QUIET = Set.of("puts", "update", "flush", "print", "fconfigure");
    /** They set no variable and run no Tcl. */
    private static final Set<String> OUTSIDE =
            Set.of("exec open close read eof seek tell socket glob cd pwd pid clock package load encoding auto_execok"
                    .split(" ", -1));
    /** They may set the variables that they name. */
    private static final Set<String> SETTING =
            Set.of("gets", "regexp", "regsub", "scan", "binary", "chan", "lset", "lpop", "ledit");
    /** They may run any code, or change what a command means. */
    private static final Set<String> OPAQUE =
            Set.of("namespace apply rename interp trace time coroutine tailcall variable fileevent".split(" ", -1));

    final ScriptContext context;
    final TclVariables variables;
    final TclLists lists;
    private final TclFlow flow;
    private final TclTexts texts;
    private final TclTables tables;
    private final ScriptLimits limits;

    Tcl(ScriptContext context) {
        this.context = context;
        limits = context.limits();
        variables = new TclVariables(context);
        lists = new TclLists(context, variables);
        texts = new TclTexts(context, lists);
        tables = new TclTables(limits, lists, variables);
        flow = new TclFlow(this);
    }

    Object run(String text, ScriptLine start) {
        return run(new TclParser(text, start, limits).script(false));
    }

    /** Runs an argument as a script. */
    Object run(Argument body) {
        if (body.value() instanceof Unknown why) {
            return unread(why);
        }
        return limits.nested(
                () -> run(requireNonNullElse(body.braced(), body.value().toString()), body.place()));
    }

    private Object run(TclParser.Script script) {
        Object result = "";
        for (List<TclParser.Word> words : script.commands()) {
            result = command(words);
        }
        return result;
    }

    Object unread(Unknown why) {
        variables.forget(why);
        context.hammer().unread(why);
        return why;
    }

    Object substitute(List<TclParser.Part> parts) {
        List<Object> values = new ArrayList<>();
        for (TclParser.Part part : parts) {
            if (part instanceof TclParser.Literal literal) {
                values.add(literal.text());
            } else if (part instanceof TclParser.Script script) {
                ScriptLine place = limits.place();
                values.add(limits.nested(() -> run(script)));
                limits.at(place);
            } else if (part instanceof TclParser.Variable variable) {
                List<TclParser.Part> index = variable.index();
                values.add(context.control()
                        .settle(() -> variables.get(
                                index == null
                                        ? variable.name()
                                        : variable.name() + "(" + TclCall.known(limits.nested(() -> substitute(index)))
                                                + ")")));
            }
        }
        limits.step();
        return values.size() == 1
                ? values.get(0)
                : values.stream()
                        .filter(Unknown.class::isInstance)
                        .findFirst()
                        .orElseGet(() -> limits.join(
                                values.stream().map(Object::toString).toList(), ""));
    }

    /** True, false or unknown. */
    Object test(Argument condition) {
        return context.control().settle(() -> {
            TclExpression expression = expression(condition);
            return expression.test(expression.value());
        });
    }

    private TclExpression expression(Argument source) {
        limits.at(source.place());
        return new TclExpression(
                this,
                new TclParser(
                        requireNonNullElse(source.braced(), TclCall.known(source.value())), source.place(), limits));
    }

    /** The arguments from one on, joined as eval and expr join them. */
    Argument joined(TclCall call, int from) {
        return call.size() == from + 1
                ? call.argument(from)
                : new Argument(
                        context.control().settle(() -> limits.join(call.texts(from), " ")), limits.place(), null);
    }

    private Object command(List<TclParser.Word> words) {
        ScriptLine place = words.get(0).place();
        limits.at(place);
        List<Argument> all = new ArrayList<>();
        for (TclParser.Word word : words) {
            Object value = substitute(word.parts());
            limits.handle(value instanceof String text && word.braced() == null ? text.length() : 1);
            if (word.expanded() && value instanceof String text) {
                lists.split(text).forEach(item -> all.add(new Argument(item, place, null)));
            } else if (word.expanded()
                    && !(!all.isEmpty() && OUTSIDE.contains(all.get(0).value().toString()))) {
                return unread((Unknown) value);
            } else {
                all.add(new Argument(value, word.place(), word.braced()));
            }
        }
        limits.at(place);
        if (all.isEmpty()) {
            return "";
        }
        if (all.get(0).value() instanceof Unknown why) {
            return unread(why);
        }
        String name = all.get(0).value().toString();
        TclCall call =
                new TclCall(name.startsWith("::") ? name.substring(2) : name, all.subList(1, all.size()), limits);
        return context.control().settle(() -> dispatch(call));
    }

    private Object dispatch(TclCall call) {
        if (flow.defines(call.name())) {
            return flow.invoke(call);
        }
        if (HammerCommands.has(call.name())) {
            return context.hammer().call(call.name(), call.values(0));
        }
        if (QUIET.contains(call.name())) {
            return "";
        }
        return switch (call.name()) {
            case "set" -> call.size() == 1 ? variables.get(call.text(0)) : set(call);
            case "incr" ->
                variables.update(
                        name(call, 0),
                        () -> context.arithmetic()
                                .apply(
                                        "+",
                                        lists.integer(
                                                TclCall.known(requireNonNullElse(variables.find(call.text(0)), "0"))),
                                        call.size() > 1 ? lists.integer(call.text(1)) : 1L)
                                .toString());
            case "append" ->
                variables.update(
                        name(call, 0),
                        () -> limits.sized(TclCall.known(requireNonNullElse(variables.find(call.text(0)), ""))
                                + limits.join(call.texts(1), "")));
            case "unset" -> each(call, variables::unset);
            case "global" -> each(call, name -> variables.link("#0", name, name));
            case "upvar" -> upvar(call);
            case "expr" -> expression(joined(call, 0)).value();
            case "subst" -> subst(call);
            case "info" -> info(call);
            case "string", "format", "file" -> texts.run(call);
            case "array", "dict" -> call.is(0, "for") ? flow.forEntries(call) : tables.run(call, this);
            default ->
                TclFlow.COMMANDS.contains(call.name())
                        ? flow.run(call)
                        : TclLists.COMMANDS.contains(call.name()) ? lists.run(call) : notRun(call);
        };
    }

    /** The name of a variable that is about to be set. If that is unknown, then so is every variable. */
    String name(TclCall call, int index) {
        if (call.value(index) instanceof Unknown why) {
            variables.forget(why);
        }
        return call.text(index);
    }

    private Object set(TclCall call) {
        if (call.size() != 2) {
            throw limits.place()
                    .error(
                            "not valid Tcl: 'set' takes a name and one value.",
                            "Put quotes around a value with spaces. A comment after it opens with ;#.");
        }
        return variables.set(name(call, 0), call.value(1));
    }

    private Object each(TclCall call, Consumer<String> action) {
        IntStream.range(0, call.size()).forEach(index -> action.accept(name(call, index)));
        return "";
    }

    private Object upvar(TclCall call) {
        for (int at = call.size() % 2; at < call.size(); at += 2) {
            variables.link(call.size() % 2 == 1 ? name(call, 0) : "1", name(call, at), name(call, at + 1));
        }
        return "";
    }

    private Object subst(TclCall call) {
        call.expect(1, 1);
        return substitute(new TclParser(call.text(0), limits.place(), limits).parts(""));
    }

    private Object info(TclCall call) {
        if (call.is(0, "script")) {
            return limits.place().file();
        }
        if (!call.is(0, "exists") && !call.is(0, "exist")) {
            throw limits.unsupported("this form of 'info'");
        }
        Object value = variables.find(call.text(1));
        return value instanceof Unknown
                ? value
                : value != null || !variables.elements(call.text(1)).isEmpty() ? "1" : "0";
    }

    private Object notRun(TclCall call) {
        String name = call.name();
        ScriptLine place = limits.place();
        context.hammer().outside(name, call.values(0));
        boolean tcl = OUTSIDE.contains(name) || SETTING.contains(name) || OPAQUE.contains(name);
        Unknown result = limits.unknown(
                tcl ? "dbdyno does not run '" + name + "'" : "it comes from a command that dbdyno does not know");
        if (!OUTSIDE.contains(name)
                && !SETTING.contains(name)
                && Stream.concat(Stream.of(name), call.values(0).stream())
                        .anyMatch(word -> word instanceof String text
                                && HammerCommands.DECIDING.matcher(text).find())) {
            throw place.error(
                    "one of HammerDB's commands is inside something that dbdyno does not interpret.",
                    "Write it as a command of its own, in lower case, with plain spaces and no prompt before it.");
        }
        if (OPAQUE.contains(name)) {
            variables.forget(result);
        } else if (SETTING.contains(name)) {
            call.values(0).stream()
                    .filter(word -> word instanceof String text && text.matches("[\\w:()]+"))
                    .forEach(word -> variables.set(word.toString(), result));
        } else if (!tcl) {
            context.warnings()
                    .later(
                            place + " command",
                            () -> place + ": " + context.warnings().quoted(place, name)
                                    + " is not a command of Tcl or HammerDB, and is passed over. HammerDB would have stopped here.");
        }
        throw new Signal.Undecided(result);
    }
}
