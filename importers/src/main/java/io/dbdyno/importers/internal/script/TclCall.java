package io.dbdyno.importers.internal.script;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One command with its words substituted. The arguments leave out the command's name. */
record TclCall(String name, List<TclCall.Argument> arguments, ScriptLimits limits) {
    /**
     * @param value text or an unknown
     * @param braced the value as it was typed, if it was in braces
     */
    record Argument(
            Object value, ScriptLine place, @Nullable String braced) {}

    int size() {
        return arguments.size();
    }

    Argument argument(int index) {
        if (index < 0 || index >= size()) {
            throw limits.place()
                    .error(
                            "not valid Tcl: '" + name + "' lacks an argument.",
                            "Check it. A body's opening brace must be on the command's line.");
        }
        return arguments.get(index);
    }

    Object value(int index) {
        return argument(index).value();
    }

    String text(int index) {
        return known(value(index));
    }

    boolean is(int index, String word) {
        return index < size() && value(index).equals(word);
    }

    List<Object> values(int from) {
        return arguments.stream().skip(from).map(Argument::value).toList();
    }

    List<String> texts(int from) {
        return values(from).stream().map(TclCall::known).toList();
    }

    /** Gives up on a form with options that are not interpreted. */
    void expect(int least, int most) {
        if (size() < least || size() > most) {
            throw limits.unsupported("this form of '" + name + "'");
        }
    }

    static String known(Object value) {
        if (value instanceof Unknown unknown) {
            throw new Signal.Undecided(unknown);
        }
        return value.toString();
    }
}
