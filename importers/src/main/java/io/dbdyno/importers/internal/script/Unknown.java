package io.dbdyno.importers.internal.script;

import io.dbdyno.BadInputException;

/**
 * A value that cannot be worked out without running something. It does no harm until the benchmark depends on it.
 *
 * @param reason a clause, which quotes no value: any may be a password
 * @param variable the environment variable whose absence is the reason, or empty
 */
record Unknown(ScriptLine place, String reason, String variable) {
    BadInputException reached(ScriptLine use, String what) {
        return use.error(
                what + " cannot be worked out, because " + reason + (place.equals(use) ? "" : " (" + place + ")") + ".",
                variable.isEmpty()
                        ? "Write the value into the script, or pass it in an environment variable."
                        : "Set " + variable + ", and try again.");
    }
}
