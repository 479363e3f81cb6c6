package io.dbdyno.importers.internal.script;

import io.dbdyno.BadInputException;

/** A line of a script. */
record ScriptLine(String file, int line) {
    ScriptLine atLine(int other) {
        return new ScriptLine(file, other);
    }

    BadInputException error(String found, String fix) {
        return new BadInputException(this + ": " + found + "\n" + fix);
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
