package io.dbdyno.importers.internal.script;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tcl's variables and frames. An array's elements are stored as {@code name(index)}. */
final class TclVariables {
    private static final class Frame {
        final Map<String, Object> values = new LinkedHashMap<>();
        final Map<String, Slot> links = new HashMap<>();
    }

    private record Slot(Frame frame, String name) {
        String array() {
            return name.endsWith(")") && name.indexOf('(') > 0 ? name.substring(0, name.indexOf('(')) : name;
        }

        String index() {
            return name.substring(array().length() + 1, name.length() - 1);
        }
    }

    private final ScriptContext context;
    private final Frame global = new Frame();
    private List<Frame> frames = List.of(global);
    /** Why a variable that was never set may exist. */
    private @Nullable Unknown unread;

    TclVariables(ScriptContext context) {
        this.context = context;
        Stream.of("argv", "argc", "argv0", "tcl_platform", "tcl_version", "errorInfo", "errorCode")
                .forEach(name -> global.values.put(
                        name, context.limits().unknown(name + " is known only to a running HammerDB")));
    }

    @Nullable
    Object find(String name) {
        Slot slot = slot(name);
        if (isEnvironment(slot)) {
            return context.environment().get(slot.index());
        }
        return slot.frame.values.get(slot.array()) instanceof Unknown whole
                ? whole
                : slot.frame.values.getOrDefault(slot.name, unread);
    }

    Object get(String name) {
        Object value = find(name);
        if (value != null) {
            return value;
        }
        Slot slot = slot(name);
        throw isEnvironment(slot)
                ? new Signal.Failure(Environment.unset(context.limits().place(), slot.index()), "", false)
                : context.limits()
                        .failure(
                                "",
                                "the variable "
                                        + context.warnings()
                                                .quoted(context.limits().place(), slot.array()) + " is not set");
    }

    Object set(String name, Object value) {
        Slot slot = slot(name);
        Object stored = context.control().assigned(name, value);
        if (isEnvironment(slot)) {
            context.environment().put(slot.index(), stored);
        } else {
            slot.frame.values.put(slot.name, stored);
        }
        return stored;
    }

    /** Sets it to the operation's result, which may be unknown. */
    Object update(String name, Supplier<Object> operation) {
        return set(name, context.control().settle(operation));
    }

    void unset(String name) {
        Slot slot = slot(name);
        if (context.control().doubt() != null) {
            set(name, "");
        } else if (isEnvironment(slot)) {
            context.environment().remove(slot.index());
        } else {
            elements(name).keySet().forEach(index -> slot.frame.values.remove(slot.name + "(" + index + ")"));
            slot.frame.values.remove(slot.name);
        }
    }

    Map<String, Object> elements(String array) {
        Slot slot = slot(array);
        Map<String, Object> elements = new LinkedHashMap<>();
        context.limits().handle(slot.frame.values.size() * (1L + array.length()));
        String opening = slot.name + "(";
        slot.frame.values.forEach((name, value) -> {
            if (name.startsWith(opening) && name.endsWith(")")) {
                elements.put(name.substring(opening.length(), name.length() - 1), value);
            }
        });
        return elements;
    }

    /** Code that was not read may have set any variable. */
    void forget(Unknown why) {
        unread = why;
        for (Frame frame : frames) {
            context.limits().handle(frame.values.size());
            frame.values.replaceAll((name, value) -> why);
        }
    }

    /** The level is as upvar takes it: {@code #0} or a number of calls up. */
    void link(String level, String other, String own) {
        Slot target = slot(frames.get(depthOf(level)), other);
        top().links.put(own.replaceFirst("^::", ""), target);
    }

    Object inNewFrame(Map<String, Object> parameters, Supplier<Object> code) {
        Frame frame = new Frame();
        frame.values.putAll(parameters);
        return within(Stream.concat(frames.stream(), Stream.of(frame)).toList(), code);
    }

    Object atLevel(String level, Supplier<Object> code) {
        return within(frames.subList(0, depthOf(level) + 1), code);
    }

    private Object within(List<Frame> others, Supplier<Object> code) {
        List<Frame> before = frames;
        frames = others;
        try {
            return code.get();
        } finally {
            frames = before;
        }
    }

    private int depthOf(String level) {
        int depth = !level.matches("#?\\d{1,3}")
                ? -1
                : level.startsWith("#")
                        ? Integer.parseInt(level.substring(1))
                        : frames.size() - 1 - Integer.parseInt(level);
        if (depth < 0 || depth >= frames.size()) {
            throw context.limits().place().error("not valid Tcl: there is no such level of calls.", "Correct it.");
        }
        return depth;
    }

    private Frame top() {
        return frames.get(frames.size() - 1);
    }

    private Slot slot(String name) {
        return slot(top(), name);
    }

    private Slot slot(Frame frame, String name) {
        Slot direct = name.startsWith("::") ? new Slot(global, name.substring(2)) : new Slot(frame, name);
        Slot linked = direct.frame.links.get(direct.array());
        return linked == null
                ? direct
                : new Slot(
                        linked.frame,
                        linked.name + direct.name.substring(direct.array().length()));
    }

    private boolean isEnvironment(Slot slot) {
        return slot.frame.equals(global) && slot.name.startsWith("env(") && slot.name.endsWith(")");
    }
}
