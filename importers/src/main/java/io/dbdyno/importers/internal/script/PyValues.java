package io.dbdyno.importers.internal.script;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Python's values: {@code Long}, {@code Double}, {@code Boolean}, {@code String}, the types here, and {@link Unknown}.
 * A list or dict that code in doubt has changed is itself unknown from then on.
 */
final class PyValues {
    static final None NONE = new None("");

    /** The variable is the unset one that {@code os.getenv} gave it for, or empty. */
    record None(String variable) {
        @Override
        public String toString() {
            return "None";
        }
    }

    /** A module, or something in one or built in, by its dotted name. */
    record Outside(String name) {}

    /** A list, tuple, set or dict. A dict has a key in the items for each of its values. */
    static final class Box {
        final PyNode.Kind kind;
        final List<Object> items;
        final Map<Object, Object> values = new HashMap<>();

        @Nullable
        Unknown spoiled;

        Box(PyNode.Kind kind, List<?> items) {
            this.kind = kind;
            this.items = new ArrayList<>(items);
        }

        boolean is(PyNode.Kind other) {
            return kind == other;
        }
    }

    private final ScriptLimits limits;
    private final ControlFlow control;
    private final Arithmetic arithmetic;

    PyValues(ScriptContext context) {
        limits = context.limits();
        control = context.control();
        arithmetic = context.arithmetic();
    }

    Object known(Object value) {
        Object now = value instanceof Box box && box.spoiled != null ? box.spoiled : value;
        if (now instanceof Unknown unknown) {
            throw new Signal.Undecided(unknown);
        }
        if (now instanceof Outside outside) {
            throw limits.unsupported(outside.name());
        }
        return now;
    }

    Box list(List<?> items) {
        return new Box(PyNode.Kind.LIST, limits.sized(items));
    }

    Box tuple(List<?> items) {
        return new Box(PyNode.Kind.TUPLE, limits.sized(items));
    }

    /** Changes a list or dict, which becomes unknown if the change is in doubt or cannot be made. */
    Object change(Box box, Supplier<Object> change) {
        Object result = control.assigned("@" + limits.place().line(), control.settle(() -> {
            known(box);
            return List.of(change.get());
        }));
        if (result instanceof List<?> made) {
            limits.size(box.items.size());
            return made.get(0);
        }
        box.spoiled = (Unknown) result;
        return result;
    }

    void put(Box dict, Object key, Object value) {
        if (dict.values.put(key(key), value) == null) {
            dict.items.add(key);
        }
    }

    Object key(Object key) {
        if (known(key) instanceof Box || key instanceof Double || key instanceof Boolean) {
            throw limits.unsupported("this kind of key");
        }
        return key instanceof None ? NONE : key;
    }

    /** True, false or unknown. */
    Object truth(Object value) {
        return control.settle(() -> known(value) instanceof Box box
                ? !box.items.isEmpty()
                : value instanceof String text
                        ? !text.isEmpty()
                        : isNumber(value) ? number(value).doubleValue() != 0 : !(value instanceof None));
    }

    static boolean isNumber(Object value) {
        return value instanceof Number || value instanceof Boolean;
    }

    Number number(Object value) {
        if (known(value) instanceof Boolean flag) {
            return flag ? 1L : 0L;
        }
        if (value instanceof Number number) {
            return number;
        }
        throw wrongType(value);
    }

    long whole(Object value) {
        if (number(value) instanceof Long whole) {
            return whole;
        }
        throw wrongType(value);
    }

    String string(Object value) {
        if (known(value) instanceof String text) {
            return text;
        }
        throw wrongType(value);
    }

    Signal wrongType(Object value) {
        return value instanceof None none && !none.variable().isEmpty()
                ? new Signal.Failure(Environment.unset(limits.place(), none.variable()), "TypeError", false)
                : limits.failure("TypeError", "an operation is given a value of the wrong type");
    }

    /** As {@code str} gives it. The text of an unset variable is nothing that its script meant. */
    String text(Object value) {
        if (known(value) instanceof None none && !none.variable().isEmpty()) {
            throw new Signal.Undecided(Environment.unset(limits.place(), none.variable()));
        }
        if (value instanceof String || value instanceof None) {
            return value.toString();
        }
        if (value instanceof Boolean flag) {
            return flag ? "True" : "False";
        }
        if (value instanceof Number number) {
            return arithmetic.text(number);
        }
        throw limits.unsupported("the text of a list or a function");
    }

    String format(Object value, String spec) {
        if (spec.isEmpty()) {
            return text(value);
        }
        if (!(known(value) instanceof Number) || !spec.matches("\\d{0,3}(d|(\\.\\d)?f)")) {
            throw limits.unsupported("this format");
        }
        return arithmetic.format("%" + spec, List.of(text(value)));
    }

    List<Object> items(Object value) {
        if (known(value) instanceof Box box) {
            if (box.is(PyNode.Kind.SET)) {
                throw limits.unsupported("the order of a set");
            }
            return limits.sized(new ArrayList<>(box.items));
        }
        return limits.sized(new ArrayList<>(
                string(value).codePoints().mapToObj(Character::toString).toList()));
    }

    Object binary(String operator, Object left, Object right) {
        if (isNumber(known(left)) && isNumber(known(right))) {
            return arithmetic.apply(operator, number(left), number(right));
        }
        if (operator.equals("%") && left instanceof String pattern) {
            List<Object> fields = right instanceof Box box && box.is(PyNode.Kind.TUPLE) ? items(box) : List.of(right);
            return arithmetic.format(pattern, fields.stream().map(this::text).toList());
        }
        if (operator.equals("+") && left instanceof String text) {
            return limits.sized(text + string(right));
        }
        if (operator.equals("*") && isNumber(left) && (right instanceof String || right instanceof Box)) {
            return binary(operator, right, left);
        }
        if (operator.equals("*") && left instanceof String text) {
            return limits.repeat(text, whole(right));
        }
        if (left instanceof Box box) {
            if (box.is(PyNode.Kind.DICT) || !"+*".contains(operator)) {
                throw limits.unsupported("this operation");
            }
            int times =
                    operator.equals("+") ? 1 : (int) Math.max(0, Math.min(whole(right), ScriptLimits.VALUE_SIZE + 1));
            limits.size((long) times * Math.max(1, box.items.size()));
            List<Object> all = new ArrayList<>();
            Collections.nCopies(times, items(box)).forEach(all::addAll);
            all.addAll(operator.equals("+") ? items(right) : List.of());
            limits.handle(times);
            return new Box(box.kind, limits.sized(all));
        }
        throw wrongType(left instanceof None ? left : known(right));
    }

    boolean relate(String relation, Object left, Object right) {
        return switch (relation) {
            case "==", "!=" -> equal(left, right) == relation.equals("==");
            case "is", "is not" ->
                (known(left).getClass() == known(right).getClass()
                                && (left instanceof Box ? left.equals(right) : equal(left, right)))
                        == relation.equals("is");
            case "in", "not in" -> contains(right, left) == relation.equals("in");
            default -> Arithmetic.holds(relation, compare(left, right));
        };
    }

    private boolean contains(Object all, Object one) {
        if (known(all) instanceof Box box) {
            return box.items.stream().anyMatch(item -> equal(item, one));
        }
        limits.search(string(all), string(one));
        return string(all).contains(string(one));
    }

    private boolean equal(Object left, Object right) {
        limits.step();
        if (known(left) instanceof Box a && known(right) instanceof Box b) {
            if (a.is(PyNode.Kind.DICT) || a.is(PyNode.Kind.SET)) {
                throw limits.unsupported("this comparison");
            }
            return a.kind == b.kind
                    && a.items.size() == b.items.size()
                    && limits.nested(() ->
                            IntStream.range(0, a.items.size()).allMatch(at -> equal(a.items.get(at), b.items.get(at))));
        }
        known(right);
        boolean ordered = (isNumber(left) && isNumber(right)) || (left instanceof String && right instanceof String);
        return ordered ? compare(left, right) == 0 : left instanceof None && right instanceof None;
    }

    int compare(Object left, Object right) {
        limits.step();
        if (known(left) instanceof Box) {
            throw limits.unsupported("the order of lists");
        }
        if (left instanceof String text) {
            limits.handle(text.length());
            return text.compareTo(string(right));
        }
        return Arithmetic.compare(number(left), number(right));
    }

    Object index(Object all, Object key) {
        if (known(all) instanceof Box box && box.is(PyNode.Kind.DICT)) {
            return Optional.ofNullable(box.values.get(key(key)))
                    .orElseThrow(() -> limits.failure("KeyError", "a dict lacks the key"));
        }
        List<Object> items = all instanceof Box box ? box.items : items(all);
        return items.get(position(key, items.size()));
    }

    int position(Object index, int size) {
        long at = whole(index) < 0 ? whole(index) + size : whole(index);
        if (at < 0 || at >= size) {
            throw limits.failure("IndexError", "an index is out of range");
        }
        return (int) at;
    }

    Object slice(Object all, List<Object> bounds) {
        List<Object> items = items(all);
        int size = items.size();
        long step = bounds.size() < 3 || bounds.get(2) instanceof None ? 1 : whole(bounds.get(2));
        if (step == -1 && bounds.get(0) instanceof None && bounds.get(1) instanceof None) {
            Collections.reverse(items);
        } else if (step < 1) {
            throw limits.unsupported("this slice");
        }
        int from = bound(bounds.get(0), 0, size);
        List<Object> part = IntStream.range(from, bound(bounds.get(1), size, size))
                .filter(at -> (at - from) % step == 0)
                .mapToObj(items::get)
                .toList();
        return all instanceof Box box
                ? new Box(box.kind, part)
                : part.stream().map(Object::toString).collect(joining());
    }

    private int bound(Object bound, int absent, int size) {
        return bound instanceof None
                ? absent
                : (int) Math.max(0, Math.min(size, whole(bound) < 0 ? whole(bound) + size : whole(bound)));
    }
}
