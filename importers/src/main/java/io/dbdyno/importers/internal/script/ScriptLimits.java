package io.dbdyno.importers.internal.script;

import io.dbdyno.BadInputException;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** What one import may spend, and the line that it has come to. */
final class ScriptLimits {
    static final int SCRIPT_CHARACTERS = 1_000_000;
    static final int NESTING = 100;
    static final int STEPS = 1_000_000;
    static final int TURNS = 100_000;
    static final int VALUE_SIZE = 100_000;
    static final long CHARACTERS_HANDLED = 20_000_000;
    static final int RUNS = 2_000;

    private ScriptLine place = new ScriptLine("", 1);
    private int steps;
    private int depth;
    private long handled;

    ScriptLine place() {
        return place;
    }

    void at(ScriptLine next) {
        place = next;
    }

    void step() {
        if (++steps > STEPS) {
            throw beyond(STEPS, "steps");
        }
    }

    void handle(long characters) {
        handled += characters;
        if (handled > CHARACTERS_HANDLED) {
            throw beyond(CHARACTERS_HANDLED, "characters handled");
        }
    }

    /** Pays for the worst case of looking for one text in another. */
    void search(String text, String sought) {
        handle((long) text.length() * (1 + sought.length() / 8));
    }

    void size(long size) {
        if (size > VALUE_SIZE) {
            throw beyond(VALUE_SIZE, "characters or items in a value");
        }
    }

    String sized(CharSequence text) {
        size(text.length());
        handle(text.length());
        return text.toString();
    }

    <T> List<T> sized(List<T> list) {
        size(list.size());
        handle(list.size());
        return list;
    }

    String join(List<String> texts, String separator) {
        size(texts.stream()
                .mapToLong(text -> text.length() + separator.length())
                .sum());
        handle(texts.size());
        return sized(String.join(separator, texts));
    }

    String repeat(String text, long times) {
        int count = (int) Math.max(0, Math.min(times, VALUE_SIZE + 1));
        size((long) count * text.length());
        return sized(text.repeat(count));
    }

    <T> T nested(Supplier<T> part) {
        if (depth >= NESTING) {
            throw beyond(NESTING, "levels of nesting");
        }
        depth++;
        try {
            return part.get();
        } finally {
            depth--;
        }
    }

    BadInputException beyond(long limit, String what) {
        return place.error(
                String.format(Locale.ROOT, "the script goes past the limit of %,d %s.", limit, what),
                "Look for a loop or a call that never ends, or write the values out.");
    }

    Unknown unknown(String reason) {
        return new Unknown(place, reason, "");
    }

    Signal.Undecided unsupported(String what) {
        return new Signal.Undecided(unknown("dbdyno does not interpret " + what));
    }

    Signal.Failure failure(String type, String reason) {
        return new Signal.Failure(unknown(reason), type, false);
    }
}
