package io.dbdyno.cli.internal.imports.script;

import io.dbdyno.BadInputException;

/** A line of a script. */
record Place(String file, int line) {
    Place atLine(int other) {
        return new Place(file, other);
    }

    BadInputException error(String found, String fix) {
        return new BadInputException(this + ": " + found + "\n" + fix);
    }

    @Override
    public String toString() {
        return file + ", line " + line;
    }
}
