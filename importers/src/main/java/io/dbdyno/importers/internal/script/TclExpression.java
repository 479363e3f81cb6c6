package io.dbdyno.importers.internal.script;

import static java.util.Objects.requireNonNull;

import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tcl's {@code expr}, evaluated as it is read. Values stay text, so that a variable's passes through untouched. */
final class TclExpression {
    private static final List<List<String>> LEVELS = List.of(
            List.of("||"),
            List.of("&&"),
            List.of("|"),
            List.of("^"),
            List.of("&"),
            List.of("in", "ni"),
            List.of("eq", "ne"),
            List.of("==", "!="),
            List.of("<", ">", "<=", ">="),
            List.of("<<", ">>"),
            List.of("+", "-"),
            List.of("*", "/", "%"),
            List.of("**"));
    private static final Pattern OPERATOR =
            Pattern.compile("\\|\\||&&|\\*\\*|<<|>>|[<>=!]=|[-+*/%<>&|^]|(?:eq|ne|in|ni)(?![a-zA-Z])");
    private static final Pattern NUMBER =
            Pattern.compile("0[xX]\\p{XDigit}++|(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
    private static final Pattern WORD = Pattern.compile("[a-zA-Z]\\w*+");
    private static final Pattern SIGN = Pattern.compile("[-+!~]");

    private final Tcl tcl;
    private final TclParser in;
    private final ScriptLimits limits;
    private final ControlFlow control;
    private final Arithmetic arithmetic;
    /** An operator that was read, and belongs to an outer level. */
    private @Nullable String pending;

    TclExpression(Tcl tcl, TclParser in) {
        this.tcl = tcl;
        this.in = in;
        limits = tcl.context.limits();
        control = tcl.context.control();
        arithmetic = tcl.context.arithmetic();
    }

    static Optional<Boolean> truth(String text) {
        String word = text.strip().toLowerCase(Locale.ROOT);
        if (word.matches("[-+]?\\d++(\\.\\d*+)?")) {
            return Optional.of(Double.parseDouble(word) != 0);
        }
        return word.matches("t|true|y|yes|on")
                ? Optional.of(true)
                : word.matches("f|false|n|no|off") ? Optional.of(false) : Optional.empty();
    }

    Object value() {
        Object value = conditional(true);
        if (!in.ended()) {
            throw malformed();
        }
        return value;
    }

    /** True, false or unknown. */
    Object test(Object value) {
        return control.settle(() -> truth(TclCall.known(value))
                .orElseThrow(() -> limits.failure("", "a condition is neither true nor false")));
    }

    /** What is not live is read, and not evaluated. */
    private Object conditional(boolean live) {
        return limits.nested(() -> {
            Object first = binary(0, live);
            if (!accept("?")) {
                return first;
            }
            Object holds = live ? test(first) : false;
            Object yes = guarded(holds, holds.equals(true), this::conditional);
            if (!accept(":")) {
                throw malformed();
            }
            Object no = guarded(holds, live && holds.equals(false), this::conditional);
            return holds instanceof Unknown ? holds : holds.equals(true) ? yes : no;
        });
    }

    private Object guarded(Object holds, boolean live, Function<Boolean, Object> operand) {
        if (holds instanceof Unknown why) {
            control.perhaps(why, () -> requireNonNull(operand.apply(true)));
            return why;
        }
        return operand.apply(live);
    }

    private Object binary(int least, boolean live) {
        Object left = unary(live);
        while (true) {
            blank();
            String operator = pending != null ? pending : in.match(OPERATOR);
            pending = operator;
            int level = operator == null
                    ? -1
                    : IntStream.range(0, LEVELS.size())
                            .filter(at -> LEVELS.get(at).contains(operator))
                            .findFirst()
                            .orElseThrow();
            if (operator == null || level < least) {
                return left;
            }
            pending = null;
            limits.step();
            Function<Boolean, Object> operand =
                    on -> limits.nested(() -> binary(operator.equals("**") ? level : level + 1, on));
            Object first = left;
            if (level <= 1) {
                left = logical(operator.equals("||"), live ? test(first) : operator.equals("||"), operand);
            } else {
                Object second = operand.apply(live);
                left = live ? control.settle(() -> apply(operator, TclCall.known(first), TclCall.known(second))) : "";
            }
        }
    }

    private Object logical(boolean decisive, Object first, Function<Boolean, Object> operand) {
        Object second = guarded(first, !first.equals(decisive), operand);
        Object holds = first.equals(decisive) ? first : test(second);
        return holds instanceof Boolean known ? bit(known) : holds;
    }

    private String apply(String operator, String a, String b) {
        limits.handle((long) a.length() + b.length());
        return switch (operator) {
            case "eq", "ne" -> bit(a.equals(b) == operator.equals("eq"));
            case "in", "ni" -> bit(tcl.lists.split(b).contains(a) == operator.equals("in"));
            case "==", "!=", "<", ">", "<=", ">=" ->
                bit(Arithmetic.holds(
                        operator,
                        arithmetic.parse(a).isPresent() && arithmetic.parse(b).isPresent()
                                ? Arithmetic.compare(tcl.lists.number(a), tcl.lists.number(b))
                                : a.compareTo(b)));
            default -> {
                Number x = tcl.lists.number(a);
                Number y = tcl.lists.number(b);
                yield arithmetic.text(arithmetic.apply(
                        operator.equals("/") && x instanceof Long && y instanceof Long ? "//" : operator, x, y));
            }
        };
    }

    private Object unary(boolean live) {
        blank();
        String sign = in.match(SIGN);
        if (sign == null) {
            return primary(live);
        }
        Object operand = limits.nested(() -> unary(live));
        if (!live) {
            return "";
        }
        return control.settle(() -> switch (sign) {
            case "!" -> test(operand) instanceof Boolean holds ? bit(!holds) : test(operand);
            case "~" -> apply("-", "-1", TclCall.known(operand));
            default -> apply(sign, "0", TclCall.known(operand));
        });
    }

    private Object primary(boolean live) {
        if (in.accept("(")) {
            Object inner = conditional(live);
            if (!accept(")")) {
                throw malformed();
            }
            return inner;
        }
        if (in.sees("{")) {
            return in.braces();
        }
        if (in.sees("$") || in.sees("[") || in.sees("\"")) {
            List<TclParser.Part> parts = in.sees("\"") ? in.quoted() : List.of(in.substitution());
            return live ? tcl.substitute(parts) : "";
        }
        String number = in.match(NUMBER);
        if (number != null) {
            return live ? control.settle(() -> arithmetic.text(tcl.lists.number(number))) : "";
        }
        String word = in.match(WORD);
        if (word == null) {
            throw malformed();
        }
        if (!accept("(")) {
            if (truth(word).isEmpty()) {
                throw malformed();
            }
            return word;
        }
        List<Object> arguments = new ArrayList<>();
        while (!accept(")")) {
            if (!arguments.isEmpty() && !accept(",")) {
                throw malformed();
            }
            arguments.add(conditional(live));
        }
        return live
                ? control.settle(() -> arithmetic.text(function(
                        word,
                        arguments.stream()
                                .map(TclCall::known)
                                .map(tcl.lists::number)
                                .toList())))
                : "";
    }

    private Number function(String name, List<Number> numbers) {
        Number x = numbers.isEmpty() ? 0L : numbers.get(0);
        return switch (name + "/" + (name.matches("min|max") ? Math.min(1, numbers.size()) : numbers.size())) {
            case "min/1" -> Collections.min(numbers, Arithmetic::compare);
            case "max/1" -> Collections.max(numbers, Arithmetic::compare);
            case "int/1", "wide/1", "entier/1" -> Long.valueOf(arithmetic.rounded(x, RoundingMode.DOWN));
            case "round/1" -> Long.valueOf(arithmetic.rounded(x, RoundingMode.HALF_UP));
            case "abs/1" -> arithmetic.abs(x);
            case "double/1" -> Double.valueOf(x.doubleValue());
            case "ceil/1" -> Double.valueOf(Math.ceil(x.doubleValue()));
            case "floor/1" -> Double.valueOf(Math.floor(x.doubleValue()));
            case "sqrt/1" -> Double.valueOf(arithmetic.finite(Math.sqrt(x.doubleValue())));
            case "pow/2" -> arithmetic.apply("**", x.doubleValue(), numbers.get(1));
            default -> throw limits.unsupported("this function of 'expr'");
        };
    }

    private boolean accept(String mark) {
        blank();
        return in.accept(mark);
    }

    private void blank() {
        in.skip(" \t\r\n");
    }

    private static String bit(boolean holds) {
        return holds ? "1" : "0";
    }

    private Signal malformed() {
        return limits.failure("", "an expression is not valid Tcl");
    }
}
