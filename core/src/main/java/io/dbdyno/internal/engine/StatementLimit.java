package io.dbdyno.internal.engine;

import java.util.Optional;

/**
 * A server's limit on prepared statements. Beyond it a driver quietly sends text, which would be another benchmark.
 *
 * @param held by other clients now
 */
public record StatementLimit(String setting, long allowed, long held) {
    Optional<String> refusal(int connections, int each) {
        long needed = (long) connections * each + held;
        if (needed <= allowed) {
            return Optional.empty();
        }
        long fitting = room(each).connections();
        return Optional.of((connections == 1 ? "1 connection needs " : connections + " connections need ") + needed
                + " prepared statements (" + each + " each" + (held > 0 ? ", and " + held + " that others hold" : "")
                + "), but the server allows " + allowed + " (" + setting
                + ").\nRaise it, on a managed server with --set server."
                + setting + "=" + needed + (fitting > 0 ? ", or run with --users " + fitting : "") + ".");
    }

    Room room(int each) {
        return new Room(
                (allowed - held) / each, "the server allows " + allowed + " prepared statements (" + setting + ")");
    }
}
